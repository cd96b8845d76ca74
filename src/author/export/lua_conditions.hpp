#pragma once

#include <string>

#include "author/export/lua_text.hpp"
#include "author/export/probes.hpp"

namespace civrules::author {

/// What the rules of a script refer to, gathered as they are written.
struct ScriptTables {
  const Ruleset& rules;
  Probes probes{rules};
  LuaLists lists;
};

/// A Lua function of an event that tells whether the condition certainly holds. `event` is nothing
/// for a condition on a player or a tile alone.
std::string lua_condition(ScriptTables& tables, const Condition& condition, EventId event,
                          Obstacles& obstacles);

}  // namespace civrules::author
