#pragma once

#include <string_view>

#include "script/lua/c_api.hpp"

namespace civrules::script {

/// Gives the state those of Lua's libraries that reach nothing outside it, changed so that each
/// call takes bounded time and gives the same result on every run. Then pushes the table `host`, of
/// what only the files of data/script may use.
void open_library(lua_State* lua);
/// Runs a file of data/script with the table `host` at that index, and pushes what it returns.
void run_built_in(lua_State* lua, std::string_view code, int host);
/// Pushes the value's text as `tostring` gives it, with a serial number in place of an address.
std::string_view push_text_of(lua_State* lua, int index);

}  // namespace civrules::script
