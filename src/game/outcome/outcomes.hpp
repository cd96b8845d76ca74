#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Applies the outcomes of every waiting event, and finds work for the citizens who have lost
/// their tile. Any unit or city may be gone afterwards, so the game's code only queues events, and
/// calls this between its steps.
void apply_pending_outcomes(Game& game);

}  // namespace civrules::game
