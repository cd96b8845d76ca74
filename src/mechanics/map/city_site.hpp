#pragma once

#include "mechanics/fog/observer.hpp"
#include "mechanics/obstacle.hpp"

namespace civrules {

/// What forbids founding a city on the tile: the terrain, a city nearby, or the scenario. The
/// observer must know the tile.
Obstacle site_obstacle(const Observer& observer, TileId tile);

}  // namespace civrules
