#include "cli/output/output_file.hpp"

#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include "base/files/atomic_file.hpp"
#include "cli/exit_error.hpp"

namespace civrules::cli {
namespace {

namespace fs = std::filesystem;

std::string start_of_file(const std::string& path) {
  constexpr std::streamsize enough = 1024;
  std::string start(enough, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(static_cast<std::size_t>(file.read(start.data(), enough).gcount()));
  return start;
}

}  // namespace

OutputFile::OutputFile(const CommandLineOption& option, OutputFileKind kind,
                       const OptionValues& args)
    : option_(option), kind_(kind), args_(args), path_(args.text(option)) {
  check();
}

void OutputFile::check() const {
  if (!path_ || is_stream(*path_)) {
    return;
  }
  const std::string& path = *path_;
  std::error_code ignored;
  if (!fs::is_directory(fs::absolute(path, ignored).parent_path(), ignored) ||
      fs::is_directory(path, ignored)) {
    args_.refuse(option_, fmt::format("\"{}\" is not a file in a folder that exists", path));
  }
  if (fs::exists(path, ignored) && !fs::is_empty(path, ignored) &&
      !kind_.recognises(start_of_file(path))) {
    args_.refuse(option_, fmt::format("{} is not {}, and is not overwritten", path, kind_.name));
  }
  require_written(path, check_writable(path));
}

void OutputFile::write(std::string_view text) const {
  check();
  const std::string& path = path_.value();
  std::error_code ignored;
  // A file that appears from now on has not been checked.
  const bool is_there = fs::exists(fs::symlink_status(path, ignored));
  require_written(path,
                  write_atomically(path, is_there ? IfExists::replace : IfExists::refuse, text));
}

}  // namespace civrules::cli
