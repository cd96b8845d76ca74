#pragma once

#include <optional>
#include <string_view>

#include "console/input/screen_direction.hpp"

namespace civrules::console {

/// The direction of an arrow, of a keypad's digit, or of the key that the digit has without Num
/// Lock.
std::optional<ScreenDirection> direction_of_key(std::string_view key);

/// Where a cursor goes. Where hexes have no side that way it zigzags, so that four arrows reach
/// every tile. At the map's edge it stays.
TileId cursor_step(const MapGrid& grid, TileId from, ScreenDirection direction);

}  // namespace civrules::console
