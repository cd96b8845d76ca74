#pragma once

#include <string>

#include "author/export/draft.hpp"

namespace civrules::author {

/// The Lua that an export generates for the event effects, discoveries and markers.
struct LuaScript {
  /// The code to append to the ruleset's own script. Empty if it would do nothing.
  std::string text;
  int effect_count = 0;
  int discovery_count = 0;
};

/// Refuses the event effects and discoveries that a script cannot follow. If those are to be
/// skipped, so are the ones that depend on them.
void choose_scripted_rules(ExportDraft& draft);
/// Translates the others to Lua, and adds the probe effects that they need to the draft.
LuaScript write_script(ExportDraft& draft);

}  // namespace civrules::author
