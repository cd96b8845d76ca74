#pragma once

#include "game/game.hpp"

namespace civrules::game {

int score_of(const Game& game, PlayerId player);
bool has_landed_spaceship(const Game& game, PlayerId player);

}  // namespace civrules::game
