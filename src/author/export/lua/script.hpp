#pragma once

#include <string>

#include "author/export/draft.hpp"

namespace civrules::author {

/// The Lua that an export generates for the event effects.
struct LuaScript {
  /// The code to append to the ruleset's own script. Empty if it would do nothing.
  std::string text;
  int effect_count = 0;
  bool has_huts = false;
};

/// Translates the event effects to Lua, and adds the probe effects that they need to the draft.
LuaScript write_script(ExportDraft& draft);

}  // namespace civrules::author
