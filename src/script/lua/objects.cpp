#include "script/lua/objects.hpp"

#include <algorithm>
#include <span>

#include "base/overloaded.hpp"
#include "script/lua/sandbox.hpp"

namespace civrules::script {
namespace {

using game::ScriptObject;

// Their addresses are keys of the registry.
constexpr char metatable_key = 0;
constexpr char userdata_key = 0;

/// Its upvalues are the list, and how many it has yielded.
int next_object(lua_State* lua) {
  const int list = lua_upvalueindex(1);
  const std::span objects(static_cast<const ScriptObject*>(lua_touserdata(lua, list)),
                          lua_rawlen(lua, list) / sizeof(ScriptObject));
  const lua_Integer at = lua_tointeger(lua, lua_upvalueindex(2));
  if (at == std::ssize(objects)) {
    lua_pushnil(lua);
    return 1;
  }
  lua_pushinteger(lua, at + 1);
  lua_replace(lua, lua_upvalueindex(2));
  push_object(lua, objects[static_cast<std::size_t>(at)]);
  return 1;
}

void push_iterator(lua_State* lua, std::span<const ScriptObject> objects) {
  std::ranges::copy(objects,
                    static_cast<ScriptObject*>(lua_newuserdatauv(lua, objects.size_bytes(), 0)));
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_object, 2);
}

}  // namespace

void open_objects(lua_State* lua) {
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &metatable_key);
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushliteral(lua, "v");
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &userdata_key);
}

void push_object(lua_State* lua, ScriptObject object) {
  const lua_Integer key =
      lua_Integer{object.id} * std::ssize(names_of<ScriptType>) + static_cast<int>(object.type);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &userdata_key);
  if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
    lua_pop(lua, 1);
    *static_cast<ScriptObject*>(lua_newuserdatauv(lua, sizeof object, 0)) = object;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatable_key);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, key);
  }
  lua_remove(lua, -2);
}

void push_value(lua_State* lua, const game::ScriptValue& value, NumberForm form) {
  std::visit(Overloaded{[&](std::monostate) { lua_pushnil(lua); },
                        [&](bool truth) { lua_pushboolean(lua, truth ? 1 : 0); },
                        [&](std::int64_t number) {
                          form == NumberForm::as_float
                              ? lua_pushnumber(lua, static_cast<double>(number))
                              : lua_pushinteger(lua, number);
                        },
                        [&](double number) { lua_pushnumber(lua, number); },
                        [&](const std::string& text) { push_string(lua, text); },
                        [&](ScriptObject object) { push_object(lua, object); },
                        [&](const std::vector<ScriptObject>& list) { push_iterator(lua, list); }},
             value);
}

// Scripts can reach no other userdata.
std::optional<ScriptObject> object_at(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TUSERDATA
             ? std::optional(*static_cast<const ScriptObject*>(lua_touserdata(lua, index)))
             : std::nullopt;
}

}  // namespace civrules::script
