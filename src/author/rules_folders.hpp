#pragma once

#include <filesystem>
#include <string>

#include "load/load.hpp"

// Tells from a path whether an author means a ruleset or a plugin.

namespace civrules::author {

/// Whether the folder has a file of this name, in any letter case.
bool has_file(const std::filesystem::path& folder, std::string_view name);
/// A ruleset that has lost one of its files is still a ruleset.
bool is_ruleset_folder(const std::filesystem::path& folder);
/// Makes `path`, which may also be a name, the ruleset of the request, or one more of its plugins.
/// Returns true for a plugin.
bool add_target(const std::string& path, load::RulesetRequest& request);

}  // namespace civrules::author
