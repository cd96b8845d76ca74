#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "author/scenario/script.hpp"
#include "game/game.hpp"
#include "load/load.hpp"

namespace civrules::author {

/// What holds where a scenario does not say otherwise.
struct ScenarioDefaults {
  load::Request rules;
  std::uint64_t seed = 0;
};

/// Whether it says what to load: `ruleset`, `plugin`, `seed` or `game`.
bool is_heading(const Script::Line& line);

/// The game that the headings among these lines ask for, before any other line has run. Every
/// variable that the script names is declared.
std::optional<game::Game> set_stage(const Script& script, std::span<const Script::Line> lines,
                                    const ScenarioDefaults& defaults, Report& report);

/// Runs the lines but the headings, until one is faulty or refused. A failed expectation does not
/// stop it. Expectations count events from now.
void perform(std::span<const Script::Line> lines, game::Game& game, Report& report);

}  // namespace civrules::author
