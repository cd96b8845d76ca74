#include "engine/map/latitude.hpp"

#include <algorithm>

namespace civrules {
namespace {

/// How far a point is from the nearer pole of a torus, where 1 is the equator. `a` and `b` are its
/// offsets from that pole, and add up to at most 1.
double colatitude_on_torus(double a, double b) {
  return 1.5 * (a * a * b + a * b * b) - 0.5 * (a * a * a + b * b * b) + 1.5 * (a * a + b * b);
}

/// From 0 at the north pole to 1 at the south pole.
double southness(const MapGrid& grid, TileId tile) {
  const MapPosition at = grid.position(tile);
  const Topology topology = grid.topology();
  // On a skewed map each odd row is shifted by half a tile.
  const int stretch = grid.is_skewed() ? 2 : 1;
  const double across = static_cast<double>(stretch * at.x + at.y % stretch) /
                        std::max(stretch * grid.width() - 1, 1);
  const double down = static_cast<double>(at.y) / std::max(grid.height() - 1, 1);
  if (!topology.contains(TopologyFlag::wrap_y)) {
    return down;
  }
  if (!topology.contains(TopologyFlag::wrap_x)) {
    return across;
  }
  const double a = 1 - 2 * std::min(across, 1 - across);
  const double b = 2 * std::min(down, 1 - down);
  return (a + b > 1 ? 2 - colatitude_on_torus(1 - a, 1 - b) : colatitude_on_torus(a, b)) / 2;
}

}  // namespace

int latitude_of(const MapGrid& grid, LatitudeBounds bounds, TileId tile) {
  if (bounds.north == bounds.south) {
    return bounds.north;
  }
  const double share = southness(grid, tile);
  return static_cast<int>(bounds.north * (1 - share) + bounds.south * share);
}

}  // namespace civrules
