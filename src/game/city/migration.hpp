#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// If the `migration` setting is on, moves a citizen from each city that is due to a much more
/// attractive one nearby. Runs at the end of a turn.
void run_migration(Game& game);

}  // namespace civrules::game
