#pragma once

#include "base/random.hpp"
#include "engine/map/grid.hpp"

namespace civrules::game {

/// A number for each tile.
using TileValues = IdVector<TileId, double>;

/// Generates smooth noise from 0 to 1 that is seamless where the map wraps. Its largest features
/// are about `span` tiles across, on any topology.
TileValues make_noise(const Grid& grid, Random& random, double span);
/// Ranks the tiles in `among` by value, and returns each one's percentile, from 0 to 99.
IdVector<TileId, int> percentiles(const TileValues& values, std::vector<TileId> among);

}  // namespace civrules::game
