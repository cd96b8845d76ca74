#pragma once

#include "game/game.hpp"

// How a game is won.

namespace civrules::game {

/// Ends the game with this player as the winner, or adds a winner if a rule has just ended it.
void declare_winner(Game& game, PlayerId player);
/// Ends the game if a victory or another ending condition is met. Runs at the end of a turn.
void check_for_ending(Game& game);

}  // namespace civrules::game
