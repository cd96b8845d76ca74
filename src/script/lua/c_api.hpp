#pragma once

// We link the Lua that is built as C++. Its <lua.hpp> is for the one built as C, and on some
// systems gives names that this library lacks.

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
