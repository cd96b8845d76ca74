#pragma once

#include <string>

#include "author/export/lua/script_tables.hpp"

namespace civrules::author {

/// The statement that defines a target for data/export/targets.lua.
std::string lua_target(LuaScriptTables& tables, EventTargetId id, ExportProblems& problems);

}  // namespace civrules::author
