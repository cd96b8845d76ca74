#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "author/export/unsupported_rules.hpp"
#include "author/folder_note.hpp"
#include "load/load.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author {

/// The name of the file that records what a folder was exported from, with a checksum of each file.
inline constexpr std::string_view export_note = "EXPORTED.txt";

/// A ruleset with its plugins, as the files of one ruleset for a stock Freeciv.
struct ExportedRuleset {
  Dialect version = Dialect::v3_0;
  FolderFiles files;
  /// How many event effects and discoveries were written to script.lua.
  int event_effects = 0;
  int discoveries = 0;
};

/// Converts the rules for the stock Freeciv of their own version, in memory. `name` is the name of
/// the folder that the files will go in. The report gets the reason for each rule that cannot be
/// exported. Returns nothing if the report then has an error.
std::optional<ExportedRuleset> export_rules(load::RulesetRequest request, std::string_view name,
                                            UnsupportedRules& unsupported, Report& report);

/// Adds to the report of a check of the same rules an error for each that cannot be exported.
void add_export_faults(const load::RulesetRequest& request, Report& report);

/// The file beside the folder `name` by which Freeciv 3.2 finds it.
std::string modpack_text(std::string_view name);

}  // namespace civrules::author
