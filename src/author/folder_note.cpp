#include "author/folder_note.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/utf8.hpp"

namespace civrules::author {
namespace {

std::string checksum_line(std::string_view path, std::string_view bytes) {
  return printable(fmt::format("{:016x} {}\n", mix(0, bytes), path));
}

}  // namespace

std::string checksum_lines(const FolderFiles& files) {
  std::string lines;
  for (const auto& [path, bytes] : files) {
    lines += checksum_line(path, bytes);
  }
  return lines;
}

bool is_as_noted(std::string_view note, std::string_view path, std::string_view bytes) {
  return note.find(checksum_line(path, bytes)) != std::string_view::npos;
}

}  // namespace civrules::author
