#include "console/input/screen_direction.hpp"

#include <algorithm>

namespace civrules::console {

std::string_view full_name_of(ScreenDirection direction) {
  constexpr auto full_names = name_list("north", "northeast", "east", "southeast", "south",
                                        "southwest", "west", "northwest");
  return full_names[index_of(direction)];
}

std::optional<ScreenDirection> parse_screen_direction(std::string_view word) {
  constexpr std::string_view keypad = "89632147";
  for (const ScreenDirection direction : values_of<ScreenDirection>()) {
    const std::size_t i = index_of(direction);
    if (same_name(word, name_of(direction)) || same_name(word, full_name_of(direction)) ||
        word == keypad.substr(i, 1)) {
      return direction;
    }
  }
  return std::nullopt;
}

std::optional<Direction> direction_of(ScreenDirection direction, const MapGrid& grid) {
  const std::size_t turn = grid.is_skewed() ? clockwise.size() - 1 : 0;
  const Direction on_grid = clockwise[(index_of(direction) + turn) % clockwise.size()];
  return std::ranges::count(grid.directions(), on_grid) > 0 ? std::optional(on_grid) : std::nullopt;
}

TileId tile_toward(ScreenDirection direction, TileId from, const MapGrid& grid) {
  const auto on_grid = direction_of(direction, grid);
  return on_grid ? grid.step(from, *on_grid) : TileId();
}

}  // namespace civrules::console
