#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

namespace fs = std::filesystem;

inline std::string text_of(const fs::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// An empty folder for one test, and a path in it.
struct ScratchFolder {
  ScratchFolder() {
    std::string pattern = fs::temp_directory_path() / "civrules-XXXXXX";
    folder = mkdtemp(pattern.data());
    target = folder / "game.civrules";
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { fs::remove_all(folder); }

  std::ptrdiff_t entries() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder;
  fs::path target;
};
