#pragma once

#include "mechanics/fog/observer.hpp"
#include "messages/obstacles.hpp"

namespace civrules {

/// What forbids founding a city on the tile: the terrain, a city nearby, or the scenario. The
/// observer must know the tile.
std::optional<Obstacle> site_obstacle(const FogObserver& observer, TileId tile);

}  // namespace civrules
