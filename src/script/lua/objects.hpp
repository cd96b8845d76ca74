#pragma once

#include <optional>

#include "game/scripts/script_value.hpp"
#include "script/lua/c_api.hpp"

// The game's values as Lua values. Each object has one userdata for as long as a script holds it.

namespace civrules::script {

/// Freeciv gives scripts every number as a float, except in the arguments of a signal.
enum class NumberForm : bool { as_given, as_float };

/// Call it once, with the metatable of all objects on top of the stack. It pops that.
void open_objects(lua_State* lua);

void push_object(lua_State* lua, game::ScriptObject object);
/// A list becomes an iterator over it.
void push_value(lua_State* lua, const game::ScriptValue& value, NumberForm form);
/// Nothing if the value at that index is not an object.
std::optional<game::ScriptObject> object_at(lua_State* lua, int index);

}  // namespace civrules::script
