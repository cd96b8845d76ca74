#include "console/screen/map/map_viewport.hpp"

#include <algorithm>

namespace civrules::console {
namespace {

/// How a tile is drawn. On a skewed map, odd rows stand half a tile to the right, so `step.x` is
/// the distance to a diagonal neighbour.
struct TileShape {
  Point step;
  int width;
  /// How many cells each row leaves out on each side.
  std::vector<int> insets;
  /// Where its symbols go.
  Point content;

  int height() const { return static_cast<int>(insets.size()); }
};

TileShape shape_for(const MapGrid& grid, MapZoom zoom) {
  const bool is_near = zoom == MapZoom::near;
  if (!grid.is_skewed()) {
    return is_near ? TileShape{{4, 2}, 4, {0, 0}} : TileShape{{2, 1}, 2, {0}};
  }
  if (!grid.topology().contains(TopologyFlag::iso)) {
    return is_near ? TileShape{{2, 2}, 4, {0, 0}} : TileShape{{1, 1}, 2, {0}};
  }
  if (grid.is_hex()) {
    return is_near ? TileShape{{4, 1}, 4, {0, 0}} : TileShape{{2, 1}, 2, {0, 0}};
  }
  return is_near ? TileShape{{4, 2}, 8, {3, 1, 1, 3}, {2, 1}} : TileShape{{2, 1}, 4, {0}, {1, 0}};
}

/// The cell of the tile's top left corner, on a picture of the whole map.
Point corner_of(const MapGrid& grid, const TileShape& shape, MapPosition at) {
  return {(grid.is_skewed() ? 2 * at.x + (at.y & 1) : at.x) * shape.step.x, at.y * shape.step.y};
}

/// The first cell to show along one side. No room is wasted beyond an edge of the map.
int first_cell(int middle, int room, int extent, bool wraps) {
  if (wraps) {
    return middle - room / 2;
  }
  return extent <= room ? (extent - room) / 2 : std::clamp(middle - room / 2, 0, extent - room);
}

}  // namespace

MapViewport::MapViewport(const MapGrid& grid, MapZoom zoom, Rect area, TileId centre)
    : zoom_(zoom), area_(area), cells_(static_cast<std::size_t>(area.width * area.height)) {
  const TileShape shape = shape_for(grid, zoom);
  const bool wraps_x = grid.topology().contains(TopologyFlag::wrap_x);
  const bool wraps_y = grid.topology().contains(TopologyFlag::wrap_y);
  const MapPosition middle = grid.position(centre);
  const Point middle_cell =
      corner_of(grid, shape, middle) + Point{shape.width / 2, shape.height() / 2};
  const Point first{
      first_cell(middle_cell.x, area.width,
                 corner_of(grid, shape, {grid.width() - 1, 1}).x + shape.width, wraps_x),
      first_cell(middle_cell.y, area.height, (grid.height() - 1) * shape.step.y + shape.height(),
                 wraps_y)};

  // A small map that wraps is shown once.
  const int columns =
      std::min(2 * area.width / shape.step.x + 4, wraps_x ? grid.width() : 2 * grid.width());
  const int rows =
      std::min(2 * area.height / shape.step.y + 6, wraps_y ? grid.height() : 2 * grid.height());
  for (int y = middle.y - rows / 2; y < middle.y - rows / 2 + rows; ++y) {
    for (int x = middle.x - columns / 2; x < middle.x - columns / 2 + columns; ++x) {
      const TileId tile = grid.tile_at(MapPosition{x, y});
      const Point corner =
          corner_of(grid, shape, {x, y}) + Point{area.x - first.x, area.y - first.y};
      bool is_shown = false;
      for (int row = 0; tile && row < shape.height(); ++row) {
        const int inset = shape.insets[static_cast<std::size_t>(row)];
        for (int column = inset; column < shape.width - inset; ++column) {
          if (const Point cell = corner + Point{column, row}; area.contains(cell)) {
            cells_[index_of(cell)] = tile;
            is_shown = true;
          }
        }
      }
      if (is_shown) {
        tiles_.push_back({tile, corner + shape.content});
      }
    }
  }
}

ScreenSize MapViewport::size_for(const MapGrid& grid, TileId centre,
                                 std::span<const TileId> tiles) {
  const TileShape shape = shape_for(grid, MapZoom::near);
  Point reach;
  for (const TileId tile : tiles) {
    const auto [dx, dy] = grid.offset(centre, tile);
    reach.x = std::max(reach.x, std::abs(grid.is_skewed() ? dx - dy : dx));
    reach.y = std::max(reach.y, std::abs(grid.is_skewed() ? dx + dy : dy));
  }
  return {2 * reach.x * shape.step.x + shape.width, 2 * reach.y * shape.step.y + shape.height()};
}

TileId MapViewport::tile_at(Point at) const {
  return area_.contains(at) ? cells_[index_of(at)] : TileId();
}

std::optional<Point> MapViewport::place_of(TileId tile) const {
  const auto found = std::ranges::find(tiles_, tile, &PlacedTile::tile);
  return found != tiles_.end() ? std::optional(found->at) : std::nullopt;
}

bool MapViewport::shows_well(const MapGrid& grid, TileId tile) const {
  const Point extent = zoom_ == MapZoom::near ? Point{3, 1} : Point{1, 0};
  return std::ranges::all_of(grid.within(tile, 1), [&](TileId near) {
    const std::optional<Point> at = place_of(near);
    return at && area_.contains(*at) && area_.contains(*at + extent);
  });
}

}  // namespace civrules::console
