#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "engine/context.hpp"

namespace civrules {

/// Native coordinates: the column and row of storage, as in saves. 0,0 is at the top left.
struct MapPosition {
  int x = 0;
  int y = 0;

  bool operator==(const MapPosition&) const = default;
};

/// A vector in map coordinates, which are skewed against native ones on ISO and hex maps.
struct MapOffset {
  int dx = 0;
  int dy = 0;
};

/// In map coordinates.
enum class Direction : std::uint8_t {
  north_west,
  north,
  north_east,
  west,
  east,
  south_west,
  south,
  south_east
};

inline constexpr std::array clockwise{
    Direction::north, Direction::north_east, Direction::east, Direction::south_east,
    Direction::south, Direction::south_west, Direction::west, Direction::north_west};

class TileArea;

/// The shape of a map: which tiles there are, and how far apart. Cheap to copy.
class MapGrid {
 public:
  /// The furthest, in steps, that an area reaches.
  static constexpr int max_area_radius = 24;
  static constexpr int max_area_radius_sq = max_area_radius * max_area_radius;

  /// A grid with no tiles.
  MapGrid();
  /// Both sides must be positive, and their product within the limit on tiles.
  MapGrid(int width, int height, Topology topology);

  int width() const { return width_; }
  int height() const { return height_; }
  int size() const { return width_ * height_; }
  Topology topology() const { return topology_; }
  bool is_hex() const { return topology_.contains(TopologyFlag::hex); }
  bool is_skewed() const { return skewed_; }
  IdRange<TileId> tiles() const { return IdRange<TileId>(static_cast<std::size_t>(size())); }

  MapPosition position(TileId tile) const {
    const auto y = static_cast<int>(tile.index() * width_reciprocal_ >> reciprocal_bits);
    return {tile.value() - y * width_, y};
  }
  /// The tile at a position, after wrapping. Empty beyond an edge that does not wrap.
  TileId tile_at(MapPosition at) const {
    const bool inside = at.x >= 0 && at.x < width_ && at.y >= 0 && at.y < height_;
    return inside ? TileId(at.y * width_ + at.x) : wrapped_tile_at(at);
  }
  TileId tile_at(MapPosition from, MapOffset offset) const { return tile_at(moved(from, offset)); }

  /// The valid directions: eight, or six on hexes.
  std::span<const Direction> directions() const { return tables_->directions; }
  bool is_cardinal(Direction direction) const;
  /// The adjacent tile. Empty if it is off the map, or if hexes lack the direction.
  TileId step(TileId from, Direction direction) const;
  /// The adjacent tiles that are on the map, in the order of their directions.
  std::span<const TileId> neighbours(TileId tile) const {
    const Neighbours& found = tables_->neighbours[tile];
    return {found.tiles.data(), found.count};
  }
  /// A bit for each of neighbours() that shares an edge with the tile.
  unsigned edge_neighbours(TileId tile) const { return tables_->neighbours[tile].cardinal; }
  /// Whether two adjacent tiles share an edge.
  bool share_edge(TileId from, TileId to) const;

  /// The shortest vector between two tiles, taking wrapping into account.
  MapOffset offset(TileId from, TileId to) const { return offset(position(from), position(to)); }
  MapOffset offset(MapPosition from, MapPosition to) const {
    const int across = shortest(to.x - from.x, width_, TopologyFlag::wrap_x);
    const int down = shortest(to.y - from.y, height_, TopologyFlag::wrap_y);
    const int dx = skewed_ ? across + skew(from.y + down) - skew(from.y) : across;
    return {dx, skewed_ ? down - dx : down};
  }
  int step_distance(MapOffset offset) const {
    const int dx = std::abs(offset.dx);
    const int dy = std::abs(offset.dy);
    // Hexes lack one of the two diagonals.
    const int along =
        topology_.contains(TopologyFlag::iso) ? offset.dx - offset.dy : offset.dx + offset.dy;
    return std::max({dx, dy, is_hex() ? std::abs(along) : 0});
  }
  int squared_distance(MapOffset offset) const;
  int step_distance(TileId from, TileId to) const { return step_distance(offset(from, to)); }
  int squared_distance(TileId from, TileId to) const { return squared_distance(offset(from, to)); }
  /// The distance without diagonal steps (Manhattan distance). On hexes it is `step_distance`.
  int grid_distance(TileId from, TileId to) const;

  /// The tiles at most `steps` away, the centre first, by (step distance, dx, dy).
  TileArea within(TileId centre, int steps) const;
  /// The tiles within a squared radius, the centre first, by (squared distance, dx, dy).
  TileArea within_squared(TileId centre, int radius_sq) const;
  /// How many tiles a squared radius covers away from the edges.
  int area_of(int radius_sq) const;

 private:
  struct Neighbours {
    std::array<TileId, 8> tiles;
    std::uint8_t count = 0;
    /// A bit for each of `tiles` that shares an edge with the centre.
    std::uint8_t cardinal = 0;
  };
  /// Offsets sorted by a distance, and how many of them lie within each distance.
  struct OffsetsByDistance {
    std::vector<MapOffset> offsets;
    std::vector<std::size_t> count_within;
    /// How many columns and rows those reach from the centre.
    std::vector<MapPosition> reach_within;
    /// What each offset adds to the number of a tile away from the edges, in even and in odd rows.
    std::array<std::vector<int>, 2> differences;
  };
  struct LookupTables {
    std::vector<Direction> directions;
    IdVector<TileId, Neighbours> neighbours;
    OffsetsByDistance by_steps;
    OffsetsByDistance by_squares;
  };

  /// Half of a row's number, rounded up also below 0.
  static int skew(int y) { return (y + 1) >> 1; }
  /// The difference along an axis, the shorter way round if the axis wraps.
  int shortest(int difference, int length, TopologyFlag wrap) const {
    const int half = length / 2;
    const int lap = topology_.contains(wrap) ? length : 0;
    return difference + (difference < -half ? lap : 0) - (difference >= length - half ? lap : 0);
  }
  /// The position at an offset, before any wrapping.
  MapPosition moved(MapPosition from, MapOffset offset) const {
    if (!skewed_) {
      return {from.x + offset.dx, from.y + offset.dy};
    }
    const int y = from.y + offset.dx + offset.dy;
    return {from.x + skew(from.y) + offset.dx - skew(y), y};
  }
  TileId wrapped_tile_at(MapPosition at) const;
  TileArea area(TileId centre, const OffsetsByDistance& table, int distance) const;
  OffsetsByDistance offsets_by_distance(int (MapGrid::*distance)(MapOffset) const,
                                        int furthest) const;

  /// Multiplying by the reciprocal divides exactly while tiles times width fit in so many bits.
  static constexpr int reciprocal_bits = 42;

  int width_ = 0;
  std::uint64_t width_reciprocal_ = 0;
  int height_ = 0;
  Topology topology_;
  bool skewed_ = false;
  std::shared_ptr<const LookupTables> tables_;
};

/// Tiles around a centre, for a range-based loop. It must not outlive its grid. An area wider than
/// a wrapping map lists some tiles twice.
class TileArea {
 public:
  class Iterator {
   public:
    using difference_type = std::ptrdiff_t;
    using value_type = TileId;

    Iterator() = default;
    Iterator(const TileArea* area, std::size_t at) : area_(area), at_(at) { skip_off_map(); }
    TileId operator*() const { return tile_; }
    Iterator& operator++() {
      ++at_;
      skip_off_map();
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    void skip_off_map() {
      if (area_->differences_ != nullptr && at_ < area_->offsets_.size()) {
        tile_ = TileId(area_->centre_tile_.value() + area_->differences_[at_]);
      } else {
        skip_near_edge();
      }
    }
    void skip_near_edge() {
      for (; at_ < area_->offsets_.size(); ++at_) {
        tile_ = area_->grid_->tile_at(area_->centre_, area_->offsets_[at_]);
        if (tile_) {
          return;
        }
      }
    }

    const TileArea* area_ = nullptr;
    std::size_t at_ = 0;
    TileId tile_;
  };

  /// `differences` has what each offset adds to the centre's number. It is null near an edge.
  TileArea(const MapGrid& grid, TileId centre, std::span<const MapOffset> offsets,
           const int* differences)
      : grid_(&grid),
        centre_tile_(centre),
        centre_(grid.position(centre)),
        offsets_(offsets),
        differences_(differences) {}
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, offsets_.size()}; }

 private:
  const MapGrid* grid_;
  TileId centre_tile_;
  MapPosition centre_;
  std::span<const MapOffset> offsets_;
  const int* differences_;
};

}  // namespace civrules
