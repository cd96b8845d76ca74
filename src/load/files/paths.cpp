#include "load/files/paths.hpp"

#include <algorithm>

namespace civrules::load {

std::string join_path(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
}

std::string parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos
             ? "."
             : std::string(path.substr(0, std::max<std::size_t>(slash, 1)));
}

bool is_path(std::string_view text) {
  return text.find('/') != std::string_view::npos || text == "." || text == "..";
}

std::string without_final_slashes(std::string path) {
  while (path.size() > 1 && path.ends_with('/')) {
    path.pop_back();
  }
  return path;
}

}  // namespace civrules::load
