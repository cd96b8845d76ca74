#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "author/export/refusals.hpp"
#include "load/load.hpp"

namespace civrules::author {

/// The file that says what a folder was exported from.
inline constexpr std::string_view export_note = "EXPORTED.txt";

/// A ruleset with its plugins, as the files of one ruleset for a stock Freeciv 3.0.
struct Export {
  /// The bytes of each file, by its path in the folder.
  std::map<std::string, std::string> files;
  int event_effects = 0;
  bool has_hut_effects = false;
};

/// `name` is that of the folder that the files are for. Adds to the report why a rule cannot be
/// exported, and gives nothing if the report then has an error.
std::optional<Export> export_rules(const load::RulesetRequest& request, std::string_view name,
                                   Refusals& refusals, Report& report);

/// Whether the note of an earlier export lists this file, with exactly these bytes.
bool is_as_exported(std::string_view note, std::string_view path, std::string_view bytes);

}  // namespace civrules::author
