#include "script/lua/library.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "script/built_in_lua.hpp"
#include "script/lua/key_order.hpp"
#include "script/lua/pattern_cost.hpp"
#include "script/lua/sandbox.hpp"

namespace civrules::script {
namespace {

constexpr lua_Integer bytes_per_instruction = 16;

/// Calls the function of Lua's own that the running one stands in for.
int call_original(lua_State* lua) {
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int charge_and_call(lua_State* lua, lua_Integer instructions) {
  Sandbox::of(lua).charge(lua, instructions);
  return call_original(lua);
}

/// For a function that may read all of its first argument, or give a value for each byte.
int read_string(lua_State* lua) {
  const auto size = lua_type(lua, 1) == LUA_TSTRING ? lua_rawlen(lua, 1) : 0;
  const int results = call_original(lua);
  Sandbox::of(lua).charge(lua, static_cast<lua_Integer>(size) / bytes_per_instruction + results);
  return results;
}

int string_byte(lua_State* lua) {
  const int results = call_original(lua);
  Sandbox::of(lua).charge(lua, results);
  return results;
}

int string_rep(lua_State* lua) {
  // The limit on memory bounds the work, unless the pieces are empty.
  const bool is_empty = check_string(lua, 1).empty() && lua_rawlen(lua, 3) == 0;
  const lua_Integer count = luaL_checkinteger(lua, 2);
  return charge_and_call(lua, is_empty ? count : std::min<lua_Integer>(count, 1'000'000));
}

/// The offset for Lua's optional start position, which counts from the end if it is negative.
std::size_t start_in(lua_State* lua, int index, std::string_view text) {
  const lua_Integer given = luaL_optinteger(lua, index, 1);
  const lua_Integer size = std::ssize(text);
  const lua_Integer start =
      given < 0 ? size + std::max(given, -size) : std::max<lua_Integer>(given, 1) - 1;
  return static_cast<std::size_t>(start);
}

int search(lua_State* lua, PatternSearch how) {
  const std::string_view text = check_string(lua, 1);
  const std::size_t start = how == PatternSearch::replace_all ? 0 : start_in(lua, 3, text);
  return charge_and_call(lua, pattern_cost(text, start, check_string(lua, 2), how,
                                           Sandbox::of(lua).instructions_left()));
}

int string_find(lua_State* lua) {
  const std::string_view text = check_string(lua, 1);
  const std::string_view wanted = check_string(lua, 2);
  if (lua_toboolean(lua, 4) == 0 && wanted.find_first_of("^$*+?.([%-") != std::string_view::npos) {
    return search(lua, PatternSearch::first);
  }
  const std::size_t start = std::min(start_in(lua, 3, text), text.size());
  return charge_and_call(
      lua, plain_search_cost(text.substr(start), wanted, Sandbox::of(lua).instructions_left()));
}

int string_match(lua_State* lua) {
  return search(lua, PatternSearch::first);
}

int string_gsub(lua_State* lua) {
  // An empty capture takes time at each match, and no memory.
  if (lua_type(lua, 3) == LUA_TSTRING) {
    Sandbox::of(lua).charge(lua, std::ranges::count(check_string(lua, 3), '%') *
                                         (1 + std::ssize(check_string(lua, 1))) +
                                     std::ssize(check_string(lua, 3)) / bytes_per_instruction);
  }
  return search(lua, PatternSearch::replace_all);
}

/// Lua's own iterator would search again at each call after the last match.
int next_match(lua_State* lua) {
  lua_settop(lua, 0);
  if (lua_isnil(lua, lua_upvalueindex(1))) {
    return 0;
  }
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushnil(lua);
  lua_replace(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, 1);
  lua_call(lua, 0, LUA_MULTRET);
  if (lua_gettop(lua) > 1) {
    lua_copy(lua, 1, lua_upvalueindex(1));
  }
  return lua_gettop(lua) - 1;
}

int string_gmatch(lua_State* lua) {
  search(lua, PatternSearch::iterate);
  lua_pushcclosure(lua, next_match, 1);
  return 1;
}

bool has_address(lua_State* lua, int index) {
  return lua_istable(lua, index) || lua_isfunction(lua, index) || lua_isthread(lua, index);
}

int string_format(lua_State* lua) {
  const std::string_view format = check_string(lua, 1);
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = std::min(format.find_first_not_of("-+ #0123456789.", at + 1), format.size());
    if (format.substr(at).starts_with('p')) {
      raise(lua, "the format %p would give another address on every run");
    }
  }
  for (int index = 2; index <= lua_gettop(lua); ++index) {
    if (has_address(lua, index)) {
      push_text_of(lua, index);
      lua_replace(lua, index);
    }
  }
  return charge_and_call(lua, std::ssize(format));
}

/// Charges for the range of a table that the arguments from `first` on give. A missing end is
/// filled in, so that a `__len` is asked only once.
int read_range(lua_State* lua, int first) {
  lua_settop(lua, first + 1);
  const lua_Integer from = luaL_optinteger(lua, first, 1);
  const lua_Integer to =
      lua_isnil(lua, first + 1) ? luaL_len(lua, 1) : luaL_checkinteger(lua, first + 1);
  lua_pushinteger(lua, to);
  lua_replace(lua, first + 1);
  const double count = std::min(static_cast<double>(to) - static_cast<double>(from), 1e9);
  return charge_and_call(lua, count > 0 ? static_cast<lua_Integer>(count) : 0);
}

int table_concat(lua_State* lua) {
  return read_range(lua, 3);
}

int table_unpack(lua_State* lua) {
  return read_range(lua, 2);
}

int to_string(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_text_of(lua, 1);
  return 1;
}

struct Replacement {
  const char* table;
  const char* name;
  lua_CFunction function;
};

constexpr auto replacements = std::to_array<Replacement>({
    {"_G", "tonumber", read_string},
    {"_G", "tostring", to_string},
    {"string", "byte", string_byte},
    {"string", "find", string_find},
    {"string", "format", string_format},
    {"string", "gmatch", string_gmatch},
    {"string", "gsub", string_gsub},
    {"string", "match", string_match},
    {"string", "pack", read_string},
    {"string", "packsize", read_string},
    {"string", "rep", string_rep},
    {"string", "unpack", read_string},
    {"table", "concat", table_concat},
    {"table", "unpack", table_unpack},
    {"utf8", "codepoint", string_byte},
    {"utf8", "len", read_string},
    {"utf8", "offset", read_string},
});

constexpr auto libraries = std::to_array<luaL_Reg>({
    {"_G", luaopen_base},
    {"coroutine", luaopen_coroutine},
    {"math", luaopen_math},
    {"string", luaopen_string},
    {"table", luaopen_table},
    {"utf8", luaopen_utf8},
});

constexpr auto host_functions = std::to_array<luaL_Reg>({
    {"sorted_keys", sorted_keys},
    {"first_key", first_key},
    {"charge",
     [](lua_State* lua) {
       Sandbox::of(lua).charge(lua, luaL_checkinteger(lua, 1));
       return 0;
     }},
    {"is_stopped",
     [](lua_State* lua) {
       lua_pushboolean(lua, Sandbox::of(lua).is_stopped() ? 1 : 0);
       return 1;
     }},
    {"epoch",
     [](lua_State* lua) {
       lua_pushinteger(lua, Sandbox::of(lua).epoch());
       return 1;
     }},
    {"serial_of",
     [](lua_State* lua) {
       luaL_argexpected(lua, has_address(lua, 1), 1, "table or function");
       lua_pushinteger(lua, Sandbox::of(lua).serial_of(lua, 1));
       return 1;
     }},
    {"new_table",
     [](lua_State* lua) {
       lua_createtable(lua, static_cast<int>(luaL_checkinteger(lua, 1)),
                       static_cast<int>(luaL_checkinteger(lua, 2)));
       return 1;
     }},
    {"set_serial",
     [](lua_State* lua) {
       Sandbox::set_serial(lua, 1, luaL_checkinteger(lua, 2));
       return 0;
     }},
    {nullptr, nullptr},
});

/// Names the functions of the table on top of the stack.
void name_functions(lua_State* lua, std::string_view library) {
  lua_pushnil(lua);
  while (lua_next(lua, -2) != 0) {
    if (const lua_CFunction function = lua_tocfunction(lua, -1)) {
      Sandbox::of(lua).name_function(function,
                                     fmt::format("{}.{}", library, check_string(lua, -2)));
    }
    lua_pop(lua, 1);
  }
}

}  // namespace

void open_library(lua_State* lua) {
  for (const luaL_Reg& library : libraries) {
    luaL_requiref(lua, library.name, library.func, 1);
    name_functions(lua, library.name);
    lua_pop(lua, 1);
  }
  lua_newtable(lua);
  const int host = lua_gettop(lua);
  luaL_setfuncs(lua, host_functions.data(), 0);
  lua_pushcfunction(lua, luaopen_debug);
  lua_call(lua, 0, 1);
  lua_setfield(lua, host, "debug");
  lua_getglobal(lua, "load");
  lua_setfield(lua, host, "load");
  for (const auto& [table, name, function] : replacements) {
    lua_getglobal(lua, table);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
  }
  run_built_in(lua, library_lua, host);
  lua_pop(lua, 1);
}

void run_built_in(lua_State* lua, std::string_view code, int host) {
  compile(lua, code, Sandbox::built_in_chunk);
  lua_pushvalue(lua, host);
  lua_call(lua, 1, 1);
}

std::string_view push_text_of(lua_State* lua, int index) {
  const bool has_own_text = luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL;
  lua_pop(lua, has_own_text ? 1 : 0);
  if (has_own_text || !has_address(lua, index)) {
    luaL_tolstring(lua, index, nullptr);
  } else {
    push_string(lua, fmt::format("{}: 0x{:08x}", luaL_typename(lua, index),
                                 Sandbox::of(lua).serial_of(lua, index)));
  }
  return check_string(lua, -1);
}

}  // namespace civrules::script
