#pragma once

#include <string>
#include <string_view>

#include "author/export/unsupported_rules.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author {

/// The exported `script.lua`: the ruleset's own, then each plugin's, then the Lua of the event
/// effects. A script that uses the table `civrules` is refused, and left out.
std::string joined_script(std::string_view own, const Ruleset& rules, std::string_view events,
                          UnsupportedRules& unsupported);

}  // namespace civrules::author
