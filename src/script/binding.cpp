#include "script/binding.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "script/built_in_lua.hpp"
#include "script/calls.hpp"
#include "script/lua/library.hpp"
#include "script/lua/objects.hpp"

namespace civrules::script {
namespace {

Game& game_of(lua_State* lua) {
  return *ScriptSession::of(lua).game;
}

const BoundEntry& entry_at(lua_State* lua, int index) {
  return *static_cast<const BoundEntry*>(lua_touserdata(lua, index));
}

void push_entry(lua_State* lua, const BoundEntry& entry) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): entry_at() puts the const back.
  lua_pushlightuserdata(lua, const_cast<BoundEntry*>(&entry));
}

int call_function(lua_State* lua) {
  return call_from_lua(lua, entry_at(lua, lua_upvalueindex(1)));
}

/// As in Freeciv, the function to forward to is looked up at each call, so a script can replace it.
int forward_call(lua_State* lua) {
  const BoundEntry& entry = entry_at(lua, lua_upvalueindex(1));
  const auto count = static_cast<int>(entry.forms.front().parameters.size());
  lua_settop(lua, count);
  lua_pushglobaltable(lua);
  for (const std::string_view name : split(entry.row->forwards_to, '.')) {
    push_string(lua, name);
    lua_gettable(lua, -2);
    lua_remove(lua, -2);
  }
  lua_insert(lua, 1);
  const int results = entry.row->result.empty() ? 0 : 1;
  lua_call(lua, count, results);
  return results;
}

// A class or a module keeps a field as a light userdata for its entry, and a method as a function.

/// The `__index` of a module. Its upvalue is the table of its fields.
int index_module(lua_State* lua) {
  lua_settop(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TLIGHTUSERDATA) {
    call_entry(lua, entry_at(lua, -1), {});
  }
  return 1;
}

/// The `__index` of objects. Its upvalues are the list of classes, and the fields that scripts have
/// assigned to each object.
int index_object(lua_State* lua) {
  const ScriptObject object = *object_at(lua, 1);
  lua_rawgeti(lua, lua_upvalueindex(1), static_cast<int>(present_type(game_of(lua), object)) + 1);
  lua_pushvalue(lua, 2);
  const int member = lua_rawget(lua, -2);
  if (member == LUA_TLIGHTUSERDATA) {
    call_entry(lua, entry_at(lua, -1), std::array{ScriptValue(object)});
  } else if (member == LUA_TNIL) {
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, lua_upvalueindex(2)) == LUA_TTABLE) {
      lua_pushvalue(lua, 2);
      lua_rawget(lua, -2);
    }
  }
  return 1;
}

/// The `__newindex` of objects, with the same upvalues.
int assign_field(lua_State* lua) {
  lua_pushvalue(lua, 1);
  if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TTABLE) {
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, lua_upvalueindex(2));
  }
  lua_insert(lua, 2);
  lua_rawset(lua, 2);
  return 0;
}

/// Freeciv compares ids and ignores classes.
int compare_objects(lua_State* lua) {
  const Game& game = game_of(lua);
  const ScriptObject a = *object_at(lua, 1);
  const ScriptObject b = object_at(lua, 2).value_or(ScriptObject());
  const bool is_equal =
      exists(game, a) && exists(game, b) && public_id(game, a) == public_id(game, b);
  lua_pushboolean(lua, is_equal ? 1 : 0);
  return 1;
}

int show_object(lua_State* lua) {
  push_string(lua, object_text(game_of(lua), *object_at(lua, 1)));
  return 1;
}

constexpr auto object_metamethods = std::to_array<luaL_Reg>({{"__index", index_object},
                                                             {"__newindex", assign_field},
                                                             {"__eq", compare_objects},
                                                             {"__tostring", show_object},
                                                             {nullptr, nullptr}});

/// Lua: `describe(object)` gives a class and a key that outlast a release. Definitions go by name.
int describe_object(lua_State* lua) {
  const ScriptObject object = *object_at(lua, 1);
  const NamedDefinition* definition = definition_of(game_of(lua), object);
  push_string(lua, name_of(object.type));
  if (definition != nullptr && find_named(game_of(lua), object.type, definition->name) == object) {
    push_string(lua, definition->name);
  } else {
    lua_pushinteger(lua, object.id);
  }
  return 2;
}

/// The reverse.
int restore_object(lua_State* lua) {
  const ScriptType type =
      parse_name<ScriptType>(check_string(lua, 1)).value_or(ScriptType::nonexistent);
  push_object(lua, lua_isinteger(lua, 2) != 0
                       ? ScriptObject{type, static_cast<int>(std::clamp<lua_Integer>(
                                                lua_tointeger(lua, 2), -1, INT32_MAX))}
                       : find_named(game_of(lua), type, check_string(lua, 2))
                             .value_or(ScriptObject{ScriptType::nonexistent}));
  return 1;
}

int name_class(lua_State* lua) {
  push_string(lua, name_of(present_type(game_of(lua), *object_at(lua, 1))));
  return 1;
}

int draw_number(lua_State* lua) {
  lua_pushinteger(lua, draw(game_of(lua), luaL_checkinteger(lua, 1)));
  return 1;
}

int print_values(lua_State* lua) {
  constexpr std::int64_t cost_of_line = 100;
  std::string line;
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    const std::string_view text = push_text_of(lua, index);
    Sandbox::of(lua).charge(lua, std::ssize(text));
    (line += index > 1 ? "\t" : "") += text;
    lua_pop(lua, 1);
  }
  Sandbox::of(lua).charge(lua, cost_of_line);
  print_line(game_of(lua), {std::move(line)});
  return 0;
}

constexpr auto game_host_functions = std::to_array<luaL_Reg>({{"describe", describe_object},
                                                              {"object", restore_object},
                                                              {"class_of", name_class},
                                                              {"draw", draw_number},
                                                              {"print", print_values},
                                                              {nullptr, nullptr}});

/// Pushes the table that holds the fields of the module on top of the stack.
void push_module_fields(lua_State* lua) {
  if (luaL_getmetafield(lua, -1, "__index") == LUA_TNIL) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcclosure(lua, index_module, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__index");
    lua_insert(lua, -2);
    lua_setmetatable(lua, -3);
  }
  lua_getupvalue(lua, -1, 1);
}

/// Adds an entry to its class or module. The other two are the indices of the list of classes, and
/// of what data/script/api.lua defines.
void add_entry(lua_State* lua, const BoundEntry& entry, int classes, int written_in_lua) {
  const std::string_view name = entry.row->name;
  const std::size_t member = name.find_last_of(".:") + 1;
  const std::optional<ScriptType> holder = class_of(*entry.row);
  const bool is_field = entry.row->kind == ScriptEntryKind::field && entry.function != nullptr;
  const int top = lua_gettop(lua);
  if (holder) {
    lua_rawgeti(lua, classes, static_cast<int>(*holder) + 1);
  } else {
    lua_pushglobaltable(lua);
    for (const std::string_view module :
         member > 0 ? split(name.substr(0, member - 1), '.') : std::vector<std::string_view>()) {
      luaL_getsubtable(lua, -1, std::string(module).c_str());
    }
    if (is_field) {
      push_module_fields(lua);
    }
  }
  push_string(lua, name.substr(member));
  push_string(lua, name);
  if (lua_rawget(lua, written_in_lua) == LUA_TNIL) {
    if (entry.function == nullptr && entry.row->forwards_to.empty()) {
      raise(lua, fmt::format("nothing implements {}", name));
    }
    lua_pop(lua, 1);
    push_entry(lua, entry);
    if (!is_field) {
      lua_pushcclosure(lua, entry.row->forwards_to.empty() ? call_function : forward_call, 1);
    }
  }
  lua_rawset(lua, -3);
  lua_settop(lua, top);
}

void push_message_kinds(lua_State* lua, Dialect dialect) {
  lua_newtable(lua);
  lua_Integer number = 0;
  for (const std::string_view kind : script_message_kinds(dialect)) {
    push_string(lua, kind);
    lua_pushinteger(lua, number++);
    lua_rawset(lua, -3);
  }
}

}  // namespace

void open_api(lua_State* lua, int host) {
  const Dialect dialect = game_of(lua).rules().dialect;
  lua_pushvalue(lua, host);
  luaL_setfuncs(lua, game_host_functions.data(), 0);
  push_string(lua, name_of(dialect));
  lua_setfield(lua, host, "version");
  push_message_kinds(lua, dialect);
  lua_setfield(lua, host, "message_kinds");

  // What scripts can reach only by way of an object, but which is saved like the globals.
  luaL_getsubtable(lua, host, "hidden");
  const int hidden = lua_gettop(lua);
  lua_newtable(lua);
  const int classes = lua_gettop(lua);
  for (const ScriptType type : values_of<ScriptType>()) {
    luaL_getsubtable(lua, hidden, name_of(type).data());
    lua_rawseti(lua, classes, static_cast<int>(type) + 1);
  }
  lua_newtable(lua);
  lua_pushvalue(lua, classes);
  luaL_getsubtable(lua, hidden, "fields");
  luaL_setfuncs(lua, object_metamethods.data(), 2);
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
  open_objects(lua);

  run_built_in(lua, api_lua, host);
  for (const BoundEntry& entry : bound_entries()) {
    if (entry.row->dialects == dialects::ours || entry.row->dialects.contains(dialect)) {
      add_entry(lua, entry, classes, classes + 1);
    }
  }
  lua_settop(lua, hidden - 2);
}

}  // namespace civrules::script
