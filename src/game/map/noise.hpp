#pragma once

#include "base/random.hpp"
#include "engine/map/grid.hpp"

namespace civrules::game {

/// A number for each tile.
using TileValues = IdVector<TileId, double>;

/// Smooth noise from 0 to 1 that joins up where the map wraps. Its largest features are about
/// `span` tiles across, on any topology.
TileValues make_noise(const Grid& grid, Random& random, double span);
/// Each tile's place in the order of the values, from 0 up to 100.
IdVector<TileId, int> percentiles(const TileValues& values, std::vector<TileId> among);

}  // namespace civrules::game
