#pragma once

#include <string>

#include "author/export/lua/script_tables.hpp"

namespace civrules::author {

/// The script's name for a trait. A skill and an activity may share a name.
std::string trait_key(const Ruleset& rules, CityTraitId id);
/// The statement that defines a discovery for data/export/discoveries.lua.
std::string lua_discovery(LuaScriptTables& tables, DiscoveryId id, ExportProblems& problems);
/// The statements that define the discoveries' settings, and the knowledges that a city can have.
std::string lua_discovery_settings(LuaScriptTables& tables);

}  // namespace civrules::author
