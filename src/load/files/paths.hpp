#pragma once

#include <string>
#include <string_view>

// Operations on paths as text. None of them looks at the disk.

namespace civrules::load {

std::string join_path(std::string_view folder, std::string_view name);
/// The folder that holds `path`, or "." for a bare name.
std::string parent_of(std::string_view path);
/// Whether a ruleset or a plugin is given by its path, not by its name.
bool is_path(std::string_view text);
std::string without_final_slashes(std::string path);

}  // namespace civrules::load
