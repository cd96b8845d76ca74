#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// In percent.
int literacy_of(const Game& game, PlayerId player);
/// At the end of a turn.
void award_achievements(Game& game);

}  // namespace civrules::game
