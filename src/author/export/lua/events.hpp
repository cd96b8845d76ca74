#pragma once

#include <string>
#include <vector>

#include "author/export/lua/script_tables.hpp"

namespace civrules::author {

/// Adds what the script needs to follow the event, and returns the signals beyond those that every
/// script listens to. Adds a problem at `place` if it cannot follow it.
std::vector<std::string> prepare_event(LuaScriptTables& tables, EventId event, Span place,
                                       ExportProblems& problems);
/// Lets Hut reach the computer players for whom the server sends no signal. `replaces_stock` says
/// whether the server's own reward is to be kept from them.
void prepare_limited_huts(LuaScriptTables& tables, bool replaces_stock);

}  // namespace civrules::author
