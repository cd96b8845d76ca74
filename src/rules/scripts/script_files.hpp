#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/source.hpp"
#include "rules/ids.hpp"
#include "rules/scripts/script_api.hpp"

namespace civrules {

enum class ScriptRole : std::uint8_t { ruleset, parser, plugin, defaults };

/// A Lua file. Its text is in the ruleset's `sources`.
struct ScriptFile {
  FileId file;
  /// The offset of its code, after any byte order mark or `#` line.
  std::size_t start = 0;
  ScriptRole role{};
  /// Empty unless the role is `plugin`.
  PluginId plugin;

  std::string_view code(const SourceFiles& sources) const {
    return sources.text(file).substr(start);
  }
};

/// The Lua that a game of the ruleset runs.
struct RulesetScripts {
  /// In the order in which they run, which is that of their roles.
  std::vector<ScriptFile> files;
  /// The strings of luadata.txt, by "section.entry".
  std::map<std::string, std::string, std::less<>> data;
  /// The paths of Lua files that are not run, such as those written for a version before 3.0.
  std::vector<std::string> not_run;
  /// The signals for which the handlers that default.lua connects must not run, since rules do
  /// their work: `hut_enter` for huts, and `city_transferred` for partisans.
  std::vector<ScriptSignal> displaced_signals;
  /// Whether the ruleset is written for Freeciv's own server, and lacks the token `civrules`.
  bool is_for_stock_server = false;
};

}  // namespace civrules
