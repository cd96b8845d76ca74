#pragma once

#include <string>

#include "author/export/lua_conditions.hpp"
#include "base/result.hpp"

namespace civrules::author {

/// A Lua expression over the event `e` that is true for yes, false for no and nil for maybe.
struct LuaTest {
  std::string code;
  /// False if it must be bracketed to be an operand.
  bool is_primary = true;
};

/// The requirement in Lua, or the reason why a script cannot test it. Whether a building is
/// obsolete is left for the caller to test.
Result<LuaTest, std::string> lua_requirement(ScriptTables& tables, const Requirement& test,
                                             EventId event);

}  // namespace civrules::author
