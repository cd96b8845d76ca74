#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/map/grid.hpp"
#include "rules/enum_names.hpp"

namespace civrules {
namespace console {

/// A compass direction as it appears on the screen. On skewed maps it differs from the grid's
/// Direction by 45 degrees.
enum class ScreenDirection : std::uint8_t { n, ne, e, se, s, sw, w, nw };

/// Such as "northeast".
std::string_view full_name_of(ScreenDirection direction);
/// Accepts "ne", "northeast", or the digit on a numeric keypad.
std::optional<ScreenDirection> parse_screen_direction(std::string_view word);
/// Empty if the map's hexes have no side in that direction.
std::optional<Direction> direction_of(ScreenDirection direction, const MapGrid& grid);
/// The adjacent tile. Null if there is no such side, or the tile is off the map.
TileId tile_toward(ScreenDirection direction, TileId from, const MapGrid& grid);

}  // namespace console

template <>
inline constexpr auto names_of<console::ScreenDirection> =
    name_list("n", "ne", "e", "se", "s", "sw", "w", "nw");

}  // namespace civrules
