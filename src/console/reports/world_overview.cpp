#include "console/reports/world_overview.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "console/line/map_picture.hpp"

namespace civrules::console {
namespace {

constexpr int margin = 4;
constexpr int ruler_step = 10;

/// The character for a block of tiles. A city takes priority over land, and land over water.
StyledLine block_at(const game::View& view, MapPosition corner, MapPosition block) {
  StyledLine shown(" ");
  bool shows_land = false;
  for (int y = corner.y; y < std::min(corner.y + block.y, view.grid().height()); ++y) {
    for (int x = corner.x; x < std::min(corner.x + block.x, view.grid().width()); ++x) {
      const TileId tile = view.grid().tile_at(MapPosition{x, y});
      if (const auto city = view.city_at(tile)) {
        return {city->owner == view.me() ? "@" : "#", style_of_player(view, city->owner)};
      }
      if (view.knows(tile) && !shows_land) {
        const Terrain& terrain = view.rules().terrains[view.ground(tile)->terrain];
        shown = StyledLine(std::string(1, symbol_of(terrain)), style_on(terrain.colour));
        shows_land = !terrain.is_water();
      }
    }
  }
  return shown;
}

}  // namespace

void draw_overview(const game::View& view, ScreenSize size, TextPage& page) {
  const MapGrid& grid = view.grid();
  int top = grid.height();
  int bottom = 0;
  for (const TileId tile : grid.tiles()) {
    if (view.knows(tile)) {
      top = std::min(top, grid.position(tile).y);
      bottom = grid.position(tile).y + 1;
    }
  }
  const auto scale = [](int tiles, int room) {
    return 1 + std::max(tiles - 1, 0) / std::max(room, 1);
  };
  // The ruler and the legend take a row each.
  const MapPosition block{scale(grid.width(), size.columns - margin),
                          scale(bottom - top, size.rows - 2)};

  StyledLine ruler(std::string(margin, ' '));
  for (int x = 0; x < grid.width(); x += ruler_step * block.x) {
    ruler.add(fmt::format("{:<{}}", x, ruler_step), style::faint);
  }
  page.add(ruler.fit(size.columns));
  for (int y = top; y < bottom; y += block.y) {
    StyledLine line(fmt::format("{:>3} ", y), style::faint);
    for (int x = 0; x < grid.width(); x += block.x) {
      line.append(block_at(view, {x, y}, block));
    }
    page.add(std::move(line));
  }
  page.add_text("@ your city, # another's. `map X,Y` looks closer.", style::faint);
}

}  // namespace civrules::console
