#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// From the start of a turn up to where the players may move.
void begin_turn(Game& game);
/// Ends the turn and, unless that ends the game, begins the next.
void advance_turn(Game& game);
/// How far this turn will move the discoveries' clock.
std::int64_t discovery_days(const Game& game);

}  // namespace civrules::game
