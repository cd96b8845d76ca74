#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Gives players the achievements that they have newly earned. Runs at the end of a turn.
void award_achievements(Game& game);

}  // namespace civrules::game
