#pragma once

#include <string>
#include <vector>

#include "author/export/lua/conditions.hpp"

namespace civrules::author {

/// The fields of the Lua table for an outcome, but for its name. The outcomes and targets that it
/// refers to must be written separately.
std::vector<std::string> lua_outcome(LuaScriptTables& tables, OutcomeId outcome,
                                     ExportProblems& problems);

/// A Lua list of texts and of the functions that fill in placeholders.
std::string lua_message(const Ruleset& rules, const MessageTemplate& message);

}  // namespace civrules::author
