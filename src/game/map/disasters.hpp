#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Rolls for each of the ruleset's disasters in each city, and applies those that happen. Runs at
/// the end of a turn.
void roll_disasters(Game& game);

}  // namespace civrules::game
