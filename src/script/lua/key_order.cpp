#include "script/lua/key_order.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <vector>

#include "script/lua/objects.hpp"
#include "script/lua/sandbox.hpp"

namespace civrules::script {
namespace {

constexpr std::int64_t cost_to_sort_key = 20;

/// The kind of key, and then whichever of the rest it has. A string's text lives as long as its
/// key.
using KeyRank = std::tuple<int, double, std::int64_t, std::string_view>;

KeyRank rank_of(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNIL: return {-1, 0, 0, ""};
    case LUA_TNUMBER: return {0, lua_tonumber(lua, index), lua_tointeger(lua, index), ""};
    case LUA_TSTRING: return {1, 0, 0, check_string(lua, index)};
    case LUA_TBOOLEAN: return {2, 0, lua_toboolean(lua, index), ""};
    case LUA_TUSERDATA: {
      const game::ScriptObject object = *object_at(lua, index);
      return {3, static_cast<double>(object.type), object.id, ""};
    }
    default: return {4, 0, Sandbox::of(lua).serial_of(lua, lua_absindex(lua, index)), ""};
  }
}

}  // namespace

int sorted_keys(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  const KeyRank after = rank_of(lua, 2);
  lua_newtable(lua);
  std::vector<std::pair<KeyRank, lua_Integer>> keys;
  lua_pushnil(lua);
  while (lua_next(lua, 1) != 0) {
    lua_pop(lua, 1);
    Sandbox::of(lua).charge(lua, cost_to_sort_key);
    if (const KeyRank rank = rank_of(lua, -1); rank > after) {
      keys.emplace_back(rank, std::ssize(keys) + 1);
      lua_pushvalue(lua, -1);
      lua_rawseti(lua, 3, std::ssize(keys));
    }
  }
  std::ranges::sort(keys);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  lua_Integer position = 0;
  for (const auto& [rank, found_at] : keys) {
    lua_rawgeti(lua, 3, found_at);
    lua_rawseti(lua, -2, ++position);
  }
  return 1;
}

int first_key(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  lua_pushnil(lua);
  KeyRank least;
  lua_pushnil(lua);
  while (lua_next(lua, 1) != 0) {
    lua_pop(lua, 1);
    Sandbox::of(lua).charge(lua, 2);
    if (const KeyRank rank = rank_of(lua, -1); lua_isnil(lua, 2) || rank < least) {
      least = rank;
      lua_copy(lua, -1, 2);
    }
  }
  return 1;
}

}  // namespace civrules::script
