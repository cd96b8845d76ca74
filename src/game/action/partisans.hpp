#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Creates up to `count` partisans on the most defensible free tiles around `tile`. Returns how
/// many were created.
int raise_partisans(Game& game, PlayerId player, TileId tile, int count, RandomStream& random);

}  // namespace civrules::game
