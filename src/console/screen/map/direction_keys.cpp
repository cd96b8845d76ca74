#include "console/screen/map/direction_keys.hpp"

#include "base/text.hpp"

namespace civrules::console {

std::optional<ScreenDirection> direction_of_key(std::string_view key) {
  constexpr auto names =
      name_list("Up", "PageUp", "Right", "PageDown", "Down", "End", "Left", "Home");
  for (const ScreenDirection direction : values_of<ScreenDirection>()) {
    if (key == names[index_of(direction)]) {
      return direction;
    }
  }
  return key.size() == 1 && parse_integer(key) ? parse_screen_direction(key) : std::nullopt;
}

TileId cursor_step(const MapGrid& grid, TileId from, ScreenDirection direction) {
  using enum ScreenDirection;
  const MapPosition at = grid.position(from);
  const bool is_odd = (at.y & 1) != 0;
  // Among diamonds, too, going straight would keep to every other tile.
  const bool is_diamond = grid.is_skewed() && !grid.is_hex();
  if (!direction_of(direction, grid) || (is_diamond && (direction == e || direction == w))) {
    switch (direction) {
      case e: direction = is_odd ? ne : se; break;
      case w: direction = is_odd ? nw : sw; break;
      case n: direction = is_odd ? nw : ne; break;
      default: direction = is_odd ? sw : se; break;
    }
  }
  const TileId to = tile_toward(direction, from, grid);
  return to ? to : from;
}

}  // namespace civrules::console
