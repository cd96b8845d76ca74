#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Puts up to `count` on the best ground around the tile. Returns how many found a place.
int raise_partisans(Game& game, PlayerId player, TileId tile, int count, Random& random);

}  // namespace civrules::game
