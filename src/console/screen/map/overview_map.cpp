#include "console/screen/map/overview_map.hpp"

#include <algorithm>
#include <map>

namespace civrules::console {

OverviewMap::OverviewMap(const ScreenContext& screen, Rect area, TileId home)
    : screen_(screen), view_(screen.view()) {
  const MapGrid& grid = view_.grid();
  if (grid.topology().contains(TopologyFlag::wrap_x)) {
    turn_ = grid.width() + grid.width() / 2 - grid.position(home).x;
  }
  Point least = place_of(home);
  Point most = least;
  MapMemory::for_each(view_.data().map, [&](TileId tile, const KnownTile& known) {
    if (known.ground) {
      const Point at = place_of(tile);
      least = {std::min(least.x, at.x), std::min(least.y, at.y)};
      most = {std::max(most.x, at.x), std::max(most.y, at.y)};
    }
  });
  bounds_ = {least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};

  // Whole numbers of pixels to a tile look even, so those are used where there is room.
  constexpr double largest_scale = 4;
  double scale = std::min(
      {largest_scale, 1.0 * area.width / bounds_.width, 2.0 * area.height / bounds_.height});
  scale = scale >= 1 ? static_cast<int>(scale) : scale;
  area_ = area.centred(std::max(static_cast<int>(bounds_.width * scale), 1),
                       std::max((static_cast<int>(bounds_.height * scale) + 1) / 2, 1));
}

Point OverviewMap::place_of(TileId tile) const {
  const MapGrid& grid = view_.grid();
  const MapPosition at = grid.position(tile);
  const int x = (at.x + turn_) % grid.width();
  return {grid.is_skewed() ? 2 * x + (at.y & 1) : x, at.y};
}

TileId OverviewMap::tile_at_pixel(Point pixel) const {
  const MapGrid& grid = view_.grid();
  const int y = bounds_.y + pixel.y * bounds_.height / (2 * area_.height);
  const int across = bounds_.x + pixel.x * bounds_.width / area_.width;
  return grid.tile_at(
      MapPosition{(grid.is_skewed() ? (across - (y & 1)) >> 1 : across) - turn_, y});
}

TileId OverviewMap::tile_at(Point at) const {
  return area_.contains(at) ? tile_at_pixel({at.x - area_.x, 2 * (at.y - area_.y)}) : TileId();
}

std::optional<Point> OverviewMap::cell_of(TileId tile) const {
  const Point at = place_of(tile);
  const Point cell{area_.x + (2 * (at.x - bounds_.x) + 1) * area_.width / (2 * bounds_.width),
                   area_.y + (2 * (at.y - bounds_.y) + 1) * area_.height / (2 * bounds_.height)};
  return bounds_.contains(at) && area_.contains(cell) ? std::optional(cell) : std::nullopt;
}

int OverviewMap::colour_of(TileId tile) const {
  const TerrainWithExtras* ground = tile ? view_.ground(tile) : nullptr;
  if (ground == nullptr) {
    return screen_.symbols.darkness().background;
  }
  return screen_.symbols.style(ground->terrain, true).background;
}

void OverviewMap::draw_cell(Canvas& canvas, Point cell) const {
  const Point pixel{cell.x - area_.x, 2 * (cell.y - area_.y)};
  const TileId upper = tile_at_pixel(pixel);
  if (screen_.appearance.has_backgrounds()) {
    const int lower = colour_of(tile_at_pixel(pixel + Point{0, 1}));
    canvas.set(cell, screen_.appearance.pick("▀", " "), {colour_of(upper), lower});
  } else if (upper && view_.knows(upper)) {
    const TerrainId terrain = view_.ground(upper)->terrain;
    canvas.set(cell, screen_.symbols.glyph(terrain),
               screen_.symbols.style(terrain, !view_.rules().terrains[terrain].is_water()));
  }
}

void OverviewMap::draw(Canvas& canvas, TileId marked) const {
  for (int y = area_.y; y < area_.bottom(); ++y) {
    for (int x = area_.x; x < area_.right(); ++x) {
      draw_cell(canvas, {x, y});
    }
  }
  // On a small picture, letters would hide the land.
  constexpr int rows_for_letters = 14;
  const bool has_letters = area_.height >= rows_for_letters;
  std::map<PlayerId, std::string> letters;
  for (const KnownCity& city : view_.data().known_cities) {
    const std::optional<Point> cell = cell_of(city.tile);
    if (cell && (has_letters || !screen_.appearance.has_backgrounds())) {
      std::string& letter = letters[city.owner];
      letter = letter.empty() ? MapSymbols::letter(view_, city.owner) : letter;
      canvas.set(*cell, letter, screen_.symbols.badge(view_, city.owner));
    } else if (cell) {
      canvas.set(*cell, screen_.appearance.pick("▪", "#"),
                 {MapSymbols::colour(view_, city.owner), canvas.style_at(*cell).background});
    }
  }
  if (const std::optional<Point> cell = marked ? cell_of(marked) : std::nullopt) {
    canvas.set(*cell, "+",
               {.foreground = 226,
                .background = screen_.symbols.darkness().background,
                .bold = true,
                .reverse = true});
  }
}

}  // namespace civrules::console
