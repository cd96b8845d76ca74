#pragma once

#include <optional>
#include <string>

#include "author/lint/findings.hpp"
#include "load/files/file_system.hpp"

namespace civrules {
struct Ruleset;
}

namespace civrules::author::lint {

/// Checks the Lua that a game of the rules would run. `unloaded` is the text of the sections that
/// have errors, or nothing if more than those may have failed to load.
void check_scripts(const Ruleset& rules, const std::optional<std::string>& unloaded,
                   load::FileSystem& files, LintFindings& findings);

}  // namespace civrules::author::lint
