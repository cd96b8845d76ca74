#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// All that the player knows of the world, scaled to fit an area.
class OverviewMap {
 public:
  /// A map that wraps is turned so that `home` is in the middle.
  OverviewMap(const ScreenContext& screen, Rect area, TileId home);

  /// `marked` gets a cross. It may be null.
  void draw(Canvas& canvas, TileId marked) const;
  /// Null outside the picture.
  TileId tile_at(Point at) const;

 private:
  /// A cell has two pixels, one above the other.
  TileId tile_at_pixel(Point pixel) const;
  std::optional<Point> cell_of(TileId tile) const;
  /// The tile's place in the turned map. On a skewed map, x counts half tiles.
  Point place_of(TileId tile) const;
  int colour_of(TileId tile) const;
  void draw_cell(Canvas& canvas, Point cell) const;

  const ScreenContext& screen_;
  game::View view_;
  /// How many columns the map is turned by.
  int turn_ = 0;
  /// The known places.
  Rect bounds_;
  /// Where the picture goes.
  Rect area_;
};

}  // namespace civrules::console
