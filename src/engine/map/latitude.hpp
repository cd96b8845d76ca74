#pragma once

#include "engine/map/grid.hpp"
#include "rules/settings.hpp"

namespace civrules {

/// The tile's latitude, between the two bounds. It falls from top to bottom, or from left to right
/// on a map that wraps only from top to bottom. On a map that wraps both ways, the north pole is at
/// the middle of the top edge, and the south pole at the middle of the left one.
int latitude_of(const MapGrid& grid, LatitudeBounds bounds, TileId tile);

}  // namespace civrules
