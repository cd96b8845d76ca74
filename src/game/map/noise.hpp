#pragma once

#include "base/random.hpp"
#include "engine/map/grid.hpp"

namespace civrules::game {

/// A number for each tile.
using NoiseField = IdVector<TileId, double>;

/// Generates smooth noise from 0 to 1 that is seamless where the map wraps. Its largest features
/// are about `span` tiles across, on any topology.
NoiseField make_noise(const MapGrid& grid, RandomStream& random, double span);
/// Ranks the tiles in `among` by value, and returns each one's percentile, from 0 to 99.
IdVector<TileId, int> percentiles(const NoiseField& values, std::vector<TileId> among);

}  // namespace civrules::game
