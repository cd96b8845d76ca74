#include "engine/map/grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "base/limits.hpp"

namespace civrules {
namespace {

constexpr std::array<MapOffset, 8> direction_offsets{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

int modulo(int value, int length) {
  return (value % length + length) % length;
}

}  // namespace

MapGrid::MapGrid() : tables_(std::make_shared<LookupTables>()) {}

MapGrid::MapGrid(int width, int height, Topology topology)
    : width_(width),
      width_reciprocal_((std::uint64_t{1} << reciprocal_bits) / static_cast<std::uint64_t>(width) +
                        1),
      height_(height),
      topology_(topology),
      skewed_(topology.intersects({TopologyFlag::iso, TopologyFlag::hex})) {
  static_assert(limits::map_tiles < 1 << (reciprocal_bits / 2));
  auto tables = std::make_shared<LookupTables>();
  for (std::size_t i = 0; i < direction_offsets.size(); ++i) {
    if (step_distance(direction_offsets[i]) == 1) {
      tables->directions.push_back(static_cast<Direction>(i));
    }
  }
  tables->neighbours.resize(static_cast<std::size_t>(size()));
  for (const TileId tile : tiles()) {
    Neighbours& around = tables->neighbours[tile];
    for (const Direction direction : tables->directions) {
      if (const TileId next = tile_at(position(tile), direction_offsets[index_of(direction)])) {
        around.cardinal |= is_cardinal(direction) ? 1U << around.count : 0U;
        around.tiles[around.count++] = next;
      }
    }
  }
  tables->by_steps = offsets_by_distance(&MapGrid::step_distance, max_area_radius);
  tables->by_squares = offsets_by_distance(&MapGrid::squared_distance, max_area_radius_sq);
  tables_ = std::move(tables);
}

MapGrid::OffsetsByDistance MapGrid::offsets_by_distance(int (MapGrid::*distance)(MapOffset) const,
                                                        int furthest) const {
  std::vector<std::vector<MapOffset>> by_distance(static_cast<std::size_t>(furthest) + 1);
  for (int dx = -max_area_radius; dx <= max_area_radius; ++dx) {
    for (int dy = -max_area_radius; dy <= max_area_radius; ++dy) {
      if (const int away = (this->*distance)({dx, dy}); away <= furthest) {
        by_distance[away].push_back({dx, dy});
      }
    }
  }
  OffsetsByDistance sorted;
  MapPosition reach;
  for (const std::vector<MapOffset>& ring : by_distance) {
    for (const MapOffset each : ring) {
      sorted.offsets.push_back(each);
      for (const int row : {0, 1}) {
        const MapPosition to = moved({0, row}, each);
        sorted.differences[row].push_back((to.y - row) * width_ + to.x);
        reach = {std::max(reach.x, std::abs(to.x)), std::max(reach.y, std::abs(to.y - row))};
      }
    }
    sorted.count_within.push_back(sorted.offsets.size());
    sorted.reach_within.push_back(reach);
  }
  return sorted;
}

TileArea MapGrid::area(TileId centre, const OffsetsByDistance& table, int distance) const {
  if (distance < 0) {
    return {*this, centre, {}, nullptr};
  }
  const std::size_t ring = std::min<std::size_t>(distance, table.count_within.size() - 1);
  const MapPosition at = position(centre);
  const MapPosition reach = table.reach_within[ring];
  const bool is_inside =
      at.x >= reach.x && at.x + reach.x < width_ && at.y >= reach.y && at.y + reach.y < height_;
  return {*this,
          centre,
          {table.offsets.data(), table.count_within[ring]},
          is_inside ? table.differences[at.y & 1].data() : nullptr};
}

TileId MapGrid::wrapped_tile_at(MapPosition at) const {
  const int x = topology_.contains(TopologyFlag::wrap_x) ? modulo(at.x, width_) : at.x;
  const int y = topology_.contains(TopologyFlag::wrap_y) ? modulo(at.y, height_) : at.y;
  return x >= 0 && x < width_ && y >= 0 && y < height_ ? TileId(y * width_ + x) : TileId();
}

bool MapGrid::is_cardinal(Direction direction) const {
  const MapOffset step = direction_offsets[index_of(direction)];
  return is_hex() ? step_distance(step) == 1 : step.dx == 0 || step.dy == 0;
}

TileId MapGrid::step(TileId from, Direction direction) const {
  const MapOffset step = direction_offsets[index_of(direction)];
  return step_distance(step) == 1 ? tile_at(position(from), step) : TileId();
}

bool MapGrid::share_edge(TileId from, TileId to) const {
  const Neighbours& around = tables_->neighbours[from];
  for (std::size_t i = 0; i < around.count; ++i) {
    if (around.tiles[i] == to) {
      return (around.cardinal >> i & 1U) != 0;
    }
  }
  return false;
}

int MapGrid::squared_distance(MapOffset offset) const {
  const auto square = [](std::int64_t length) { return length * length; };
  const std::int64_t exact =
      is_hex() ? square(step_distance(offset)) : square(offset.dx) + square(offset.dy);
  // A host's map may be too long for its square to fit.
  return static_cast<int>(std::min<std::int64_t>(exact, std::numeric_limits<int>::max()));
}

int MapGrid::grid_distance(TileId from, TileId to) const {
  const MapOffset between = offset(from, to);
  return is_hex() ? step_distance(between) : std::abs(between.dx) + std::abs(between.dy);
}

TileArea MapGrid::within(TileId centre, int steps) const {
  return area(centre, tables_->by_steps, steps);
}

TileArea MapGrid::within_squared(TileId centre, int radius_sq) const {
  return area(centre, tables_->by_squares, radius_sq);
}

int MapGrid::area_of(int radius_sq) const {
  const std::vector<std::size_t>& counts = tables_->by_squares.count_within;
  return radius_sq < 0
             ? 0
             : static_cast<int>(counts[std::min<std::size_t>(radius_sq, counts.size() - 1)]);
}

}  // namespace civrules
