#pragma once

#include <deque>
#include <vector>

#include "script/api/functions.hpp"
#include "script/lua/c_api.hpp"
#include "script/lua/sandbox.hpp"

// Calls from Lua to the functions of the API.

namespace civrules::script {

/// A row of the API's table, ready to be called.
struct BoundEntry {
  const ScriptEntry* row = nullptr;
  /// The forms with the most numbers come first, since a string of digits counts as a number.
  std::vector<ScriptCallForm> forms;
  /// Null if the entry is not written in C++.
  const ApiFunction* function = nullptr;
};

/// One for each row of the table.
const std::vector<BoundEntry>& bound_entries();

/// An edit that waits for the end of a step.
struct WaitingEdit {
  const BoundEntry* entry = nullptr;
  std::vector<ScriptValue> arguments;
};

/// What the C functions of one Lua state share. It is the owner of that state's Sandbox.
struct ScriptSession {
  /// Set anew for each call, since a game may move.
  Game* game = nullptr;
  bool is_loading = false;
  std::deque<WaitingEdit> waiting;

  static ScriptSession& of(lua_State* lua) {
    return *static_cast<ScriptSession*>(Sandbox::owner_of(lua));
  }
};

/// Calls the entry's function with the values on the stack, and returns how many results it pushed.
int call_from_lua(lua_State* lua, const BoundEntry& entry);
/// Calls it with values that are known to suit it, and pushes its result.
void call_entry(lua_State* lua, const BoundEntry& entry, std::span<const ScriptValue> arguments);

}  // namespace civrules::script
