#include "game/map/noise.hpp"

#include <algorithm>

namespace civrules::game {
namespace {

/// How far apart columns and rows are, in steps between neighbours.
std::pair<double, double> spacing_of(const MapGrid& grid) {
  if (!grid.is_skewed()) {
    return {1, 1};
  }
  if (!grid.is_hex()) {
    return {1.41, 0.71};
  }
  return grid.topology().contains(TopologyFlag::iso) ? std::pair(1.73, 0.5) : std::pair(1.0, 0.87);
}

double blend(double from, double to, double part) {
  return from + (to - from) * part * part * (3 - 2 * part);
}

void add_octave(const MapGrid& grid, RandomStream& random, double span, double weight,
                NoiseField& values) {
  const auto [across, down] = spacing_of(grid);
  const int columns = std::max(2, static_cast<int>(grid.width() * across / span));
  const int rows = std::max(2, static_cast<int>(grid.height() * down / span));
  std::vector<double> lattice(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
  std::ranges::generate(lattice, [&] { return random.fraction(); });
  const auto corner = [&](int column, int row) {
    return lattice[static_cast<std::size_t>(row % rows * columns + column % columns)];
  };
  // Each octave is shifted, so that their lattices do not line up.
  const double shift_x = random.fraction();
  const double shift_y = random.fraction();
  for (const TileId tile : grid.tiles()) {
    const MapPosition at = grid.position(tile);
    const double stagger = grid.is_skewed() && at.y % 2 == 1 ? 0.5 : 0;
    const double x = (at.x + stagger) * columns / grid.width() + shift_x;
    const double y = static_cast<double>(at.y) * rows / grid.height() + shift_y;
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    values[tile] +=
        weight * blend(blend(corner(left, top), corner(left + 1, top), x - left),
                       blend(corner(left, top + 1), corner(left + 1, top + 1), x - left), y - top);
  }
}

}  // namespace

NoiseField make_noise(const MapGrid& grid, RandomStream& random, double span) {
  NoiseField values(static_cast<std::size_t>(grid.size()));
  for (const double weight : {0.46, 0.28, 0.16, 0.1}) {
    add_octave(grid, random, std::max(span, 1.0), weight, values);
    span /= 2;
  }
  return values;
}

IdVector<TileId, int> percentiles(const NoiseField& values, std::vector<TileId> among) {
  std::ranges::sort(among, {}, [&](TileId tile) { return std::pair(values[tile], tile); });
  IdVector<TileId, int> places(values.size());
  for (std::size_t rank = 0; rank < among.size(); ++rank) {
    places[among[rank]] = static_cast<int>(100 * rank / among.size());
  }
  return places;
}

}  // namespace civrules::game
