#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>

#include "author/scenario/scenario_file.hpp"
#include "game/game.hpp"
#include "load/files/file_system.hpp"
#include "load/load.hpp"

// A scenario's header lines say what to load: `ruleset`, `plugin`, `seed` and `game`.

namespace civrules::author {

/// The rules and seed that a scenario gets unless its header lines choose others.
struct ScenarioDefaults {
  load::RulesetRequest rules;
  std::uint64_t seed = 0;
  /// It may be null.
  game::ScriptObserver* script_observer = nullptr;
  /// Through which the scenario and its rules are read.
  load::FileSystem files;
  /// When to give up on the lines that are left.
  std::optional<std::chrono::steady_clock::time_point> deadline;

  bool is_past_deadline() const { return deadline && std::chrono::steady_clock::now() > *deadline; }
};

inline constexpr auto header_keywords = name_list("ruleset", "plugin", "seed", "game");

bool is_header_line(const ScenarioLine& line);

/// The rules that the header lines before the first test ask for, as far as they can be read.
load::RulesetRequest rules_of(const ScenarioFile& scenario, const ScenarioDefaults& defaults,
                              const SourceFiles& sources);

/// Loads the game that the header lines among `lines` ask for, and runs no other line. Every
/// variable that is named anywhere in the scenario is declared in its rules.
std::optional<game::Game> load_starting_game(const ScenarioFile& scenario,
                                             std::span<const ScenarioLine> lines,
                                             const ScenarioDefaults& defaults, Report& report);

}  // namespace civrules::author
