#pragma once

#include "script/lua/c_api.hpp"

namespace civrules::script {

/// Gives the state the API of its session's ruleset, and adds to the table `host`, at that index,
/// what data/script needs of the game.
void open_api(lua_State* lua, int host);

}  // namespace civrules::script
