#pragma once

#include <string>
#include <vector>

#include "author/export/lua_conditions.hpp"

namespace civrules::author {

/// The fields of the Lua table that stands for an outcome. Its `otherwise` is only named.
std::vector<std::string> lua_outcome(ScriptTables& tables, const Outcome& outcome,
                                     Obstacles& obstacles);

/// The Lua string by which the script refers to an `[outcome_*]` section.
std::string lua_outcome_name(const Ruleset& rules, OutcomeId outcome);

}  // namespace civrules::author
