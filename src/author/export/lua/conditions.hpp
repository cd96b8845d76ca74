#pragma once

#include <string>

#include "author/export/lua/probes.hpp"
#include "author/export/lua/text.hpp"

namespace civrules::author {

/// The probes and lookup tables that the generated Lua refers to, collected while it is written.
struct LuaScriptTables {
  const Ruleset& rules;
  RequirementProbes probes{rules};
  LuaLookupTables lists;
};

/// Returns a Lua function that takes an event and tells whether the condition certainly holds.
/// `event` is the null id for a condition on only a player or a tile.
std::string lua_condition(LuaScriptTables& tables, const Condition& condition, EventId event,
                          ExportProblems& problems);

}  // namespace civrules::author
