#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "load/loader.hpp"

// The parts of `check_against_server`. Each is for a ruleset with a known server, and looks only at
// the ruleset's own sections.

namespace civrules::load {

/// The type and the name of each requirement that the server reads.
std::vector<std::pair<RequirementKind, Token>> own_requirement_names(const RulesetLoader& loader);

/// The rows that enablers must have, and the actions that certain effects may name.
void check_stock_enablers(RulesetLoader& loader);
/// Keys that must be there, numbers beyond Freeciv's bounds, and keys that must agree.
void check_stock_keys(RulesetLoader& loader);
/// Flags and roles that the version lacks.
void check_stock_flags(RulesetLoader& loader);
/// Sections of which there are too few or too many, and the headers of the files.
void check_stock_sections(RulesetLoader& loader);
/// The names of actions, and the options of `[actions]` and `[auto_attack]`.
void check_stock_actions(RulesetLoader& loader);
/// The `ui_name_*` keys of `[actions]`.
void check_action_labels(RulesetLoader& loader);

/// The keys that give a number for each of the `veteran_names`.
inline std::array<std::string_view, 4> veteran_columns(Dialect version) {
  return {"veteran_power_fact",
          version > Dialect::v3_0 ? "veteran_base_raise_chance" : "veteran_raise_chance",
          "veteran_work_raise_chance", "veteran_move_bonus"};
}

/// The `format_version` of the version's own files.
inline int format_version_of(Dialect version) {
  return 10 * static_cast<int>(1 + index_of(version) - index_of(Dialect::v3_0));
}

/// The file that holds `[actions]` and the enablers.
inline RulesetPart actions_part(Dialect version) {
  return version >= Dialect::v3_2 ? RulesetPart::actions : RulesetPart::game;
}

/// The ruleset's own sections in one file: those with a prefix if `name` ends with an underscore,
/// and otherwise the one of that name.
std::vector<FieldReader> own_sections(RulesetLoader& loader, RulesetPart part,
                                      std::string_view name);

}  // namespace civrules::load
