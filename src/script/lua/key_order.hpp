#pragma once

#include "script/lua/c_api.hpp"

// Lua's own order of a table's keys depends on addresses. Ours is: numbers, strings, booleans, the
// game's objects by class and id, and then everything else by age.

namespace civrules::script {

/// Lua: `sorted_keys(table, after)` gives a list of the keys after that one, or with nil of all.
int sorted_keys(lua_State* lua);
/// Lua: `first_key(table)`.
int first_key(lua_State* lua);

}  // namespace civrules::script
