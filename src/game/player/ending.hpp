#pragma once

#include <string>

#include "game/game.hpp"

// How a game is won.

namespace civrules::game {

/// Ends the game, or adds a winner to one that a rule has just ended.
void declare_winner(Game& game, PlayerId player);
/// At the end of a turn.
void check_for_ending(Game& game);

}  // namespace civrules::game
