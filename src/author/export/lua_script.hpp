#pragma once

#include <string>

#include "author/export/book.hpp"

namespace civrules::author {

struct LuaScript {
  /// To follow the ruleset's own script. Empty if it would do nothing.
  std::string text;
  int effect_count = 0;
  bool has_huts = false;
};

/// The event effects as Lua. Adds to the book the probes that they need.
LuaScript write_script(RuleBook& book);

}  // namespace civrules::author
