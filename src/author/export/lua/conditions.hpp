#pragma once

#include <string>

#include "author/export/lua/script_tables.hpp"

namespace civrules::author {

/// Returns a Lua function that takes an event and tells whether the condition certainly holds.
/// `event` is the null id for a condition that belongs to no one event.
std::string lua_condition(LuaScriptTables& tables, const Condition& condition, EventId event,
                          ExportProblems& problems);

}  // namespace civrules::author
