#pragma once

#include <string>

#include "author/export/lua/conditions.hpp"
#include "base/result.hpp"

namespace civrules::author {

/// A Lua expression over the event `e` that is true for yes, false for no and nil for maybe.
struct LuaTest {
  std::string code;
  /// False if it must be bracketed to be an operand.
  bool is_primary = true;
};

/// Returns the requirement as Lua, or the reason why a script cannot test it. The caller must add
/// the test of whether a building is obsolete.
Result<LuaTest, std::string> lua_requirement(LuaScriptTables& tables, const Requirement& test,
                                             EventId event);

}  // namespace civrules::author
