#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// At the end of a turn.
void award_achievements(Game& game);

}  // namespace civrules::game
