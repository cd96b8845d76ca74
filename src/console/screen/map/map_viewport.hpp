#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "console/screen/canvas.hpp"
#include "engine/map/grid.hpp"

namespace civrules::console {

enum class MapZoom : std::uint8_t { near, far };

/// Lays a part of the map out on the screen, so that a tile's neighbours lie in the directions of
/// their keys. Tiles are squares, diamonds, or hexes drawn as interlocking rows or columns.
class MapViewport {
 public:
  struct PlacedTile {
    TileId tile;
    /// Where its symbols go: 4x2 cells when near, and 2x1 when far. It may cross the area's edge.
    Point at;
  };

  MapViewport(const MapGrid& grid, MapZoom zoom, Rect area, TileId centre);

  /// The room that the tiles need, with `centre` in the middle.
  static ScreenSize size_for(const MapGrid& grid, TileId centre, std::span<const TileId> tiles);

  MapZoom zoom() const { return zoom_; }
  Rect area() const { return area_; }
  const std::vector<PlacedTile>& tiles() const { return tiles_; }
  /// Null outside the area, and beyond the map's edge.
  TileId tile_at(Point at) const;
  std::optional<Point> place_of(TileId tile) const;
  /// Whether the tile is in the area, with all its neighbours.
  bool shows_well(const MapGrid& grid, TileId tile) const;

 private:
  std::size_t index_of(Point at) const {
    return static_cast<std::size_t>((at.y - area_.y) * area_.width + at.x - area_.x);
  }

  MapZoom zoom_;
  Rect area_;
  std::vector<PlacedTile> tiles_;
  /// The tile that each cell of the area belongs to.
  std::vector<TileId> cells_;
};

}  // namespace civrules::console
