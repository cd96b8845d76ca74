#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "author/export/unsupported_rules.hpp"
#include "load/load.hpp"

namespace civrules::author {

/// The name of the file that records what a folder was exported from, with a checksum of each file.
inline constexpr std::string_view export_note = "EXPORTED.txt";

/// A ruleset with its plugins, as the files of one ruleset for a stock Freeciv 3.0.
struct ExportedRuleset {
  /// The bytes of each file, by its path in the folder.
  std::map<std::string, std::string> files;
  /// How many event effects were written to script.lua.
  int event_effects = 0;
  bool has_hut_effects = false;
};

/// Converts the rules for stock Freeciv 3.0, in memory. `name` is the name of the folder that the
/// files will go in. The report gets the reason for each rule that cannot be exported. Returns
/// nothing if the report then has an error.
std::optional<ExportedRuleset> export_rules(load::RulesetRequest request, std::string_view name,
                                            UnsupportedRules& unsupported, Report& report);

/// Whether the note of an earlier export lists this file, with exactly these bytes.
bool is_as_exported(std::string_view note, std::string_view path, std::string_view bytes);

}  // namespace civrules::author
