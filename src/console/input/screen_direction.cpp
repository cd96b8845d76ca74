#include "console/input/screen_direction.hpp"

#include <algorithm>

namespace civrules::console {

std::string_view full_name_of(ScreenDirection bearing) {
  constexpr auto full_names = name_list("north", "northeast", "east", "southeast", "south",
                                        "southwest", "west", "northwest");
  return full_names[index_of(bearing)];
}

std::optional<ScreenDirection> parse_bearing(std::string_view word) {
  constexpr std::string_view keypad = "89632147";
  for (const ScreenDirection bearing : values_of<ScreenDirection>()) {
    const std::size_t i = index_of(bearing);
    if (same_name(word, name_of(bearing)) || same_name(word, full_name_of(bearing)) ||
        word == keypad.substr(i, 1)) {
      return bearing;
    }
  }
  return std::nullopt;
}

std::optional<Direction> direction_of(ScreenDirection bearing, const MapGrid& grid) {
  using enum Direction;
  constexpr std::array clockwise{north, north_east, east, south_east,
                                 south, south_west, west, north_west};
  const std::size_t turn = grid.is_skewed() ? clockwise.size() - 1 : 0;
  const Direction direction = clockwise[(index_of(bearing) + turn) % clockwise.size()];
  const auto present = grid.directions();
  return std::ranges::find(present, direction) != present.end() ? std::optional(direction)
                                                                : std::nullopt;
}

TileId tile_toward(ScreenDirection bearing, TileId from, const MapGrid& grid) {
  const auto direction = direction_of(bearing, grid);
  return direction ? grid.step(from, *direction) : TileId();
}

}  // namespace civrules::console
