#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Runs the start of a turn, up to the point where players may move.
void begin_turn(Game& game);
/// Ends the turn and, unless that ends the game, begins the next.
void advance_turn(Game& game);
/// The number of days by which this turn will advance the discovery clock.
std::int64_t discovery_days(const Game& game);

}  // namespace civrules::game
