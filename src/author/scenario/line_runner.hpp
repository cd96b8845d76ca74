#pragma once

#include <span>

#include "author/scenario/header.hpp"
#include "game/game.hpp"

namespace civrules::author {

/// Runs the commands and `expect` lines on the game, and ignores header lines. It stops at a line
/// that does not parse or is refused, but not at a failed expectation. Expectations count only the
/// events that fire during this call.
void run_lines(std::span<const ScenarioLine> lines, const ScenarioDefaults& defaults,
               game::Game& game, Report& report);

}  // namespace civrules::author
