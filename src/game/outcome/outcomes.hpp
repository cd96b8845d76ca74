#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Applies the outcomes of all queued events and the edits that scripts have left waiting, then
/// rearranges the cities that have lost a worked tile. Any unit or city may be gone afterwards, so
/// game logic only queues events, and calls this between its steps.
void apply_pending_outcomes(Game& game);
/// Applies the queued events in the middle of a command, at a point where anything may change. It
/// does nothing if that command is itself part of an outcome or of an `UninterruptedStep`.
void apply_outcomes_between_steps(Game& game);

}  // namespace civrules::game
