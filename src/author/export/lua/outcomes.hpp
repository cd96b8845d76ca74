#pragma once

#include <string>
#include <vector>

#include "author/export/lua/conditions.hpp"

namespace civrules::author {

/// The fields of the Lua table for an outcome. Its `otherwise` outcome is referred to by name, and
/// must be written separately.
std::vector<std::string> lua_outcome(LuaScriptTables& tables, const Outcome& outcome,
                                     ExportProblems& problems);

/// The Lua string by which the script refers to an `[outcome_*]` section.
std::string lua_outcome_name(const Ruleset& rules, OutcomeId outcome);

}  // namespace civrules::author
