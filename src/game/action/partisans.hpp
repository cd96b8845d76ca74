#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Creates up to `count` partisans on the most defensible free tiles within a squared radius of
/// `tile`. Returns how many were created.
int raise_partisans(Game& game, PlayerId player, TileId tile, int count, int radius_sq,
                    RandomStream& random);

}  // namespace civrules::game
