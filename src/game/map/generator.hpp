#pragma once

#include "game/game.hpp"

namespace civrules::game {

// Each function has its own random stream, so that a map depends only on the seed, the settings and
// the terrains.

/// Fills the game's blank map with continents, rivers, resources and huts.
void generate_map(Game& game);
void scatter_resources(Game& game);
void scatter_huts(Game& game);

}  // namespace civrules::game
