#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/map/grid.hpp"
#include "rules/enum_names.hpp"

namespace civrules {
namespace console {

/// A direction as it looks on the screen. On skewed maps, the grid's own lie 45 degrees off.
enum class Bearing : std::uint8_t { n, ne, e, se, s, sw, w, nw };

/// By its letters, its full name, or its digit on a keypad.
std::optional<Bearing> parse_bearing(std::string_view word);
/// Nothing where hexes have no side.
std::optional<Direction> direction_of(Bearing bearing, const Grid& grid);
/// Nothing there too, or off the map.
TileId tile_toward(Bearing bearing, TileId from, const Grid& grid);

}  // namespace console

template <>
inline constexpr auto names_of<console::Bearing> =
    name_list("n", "ne", "e", "se", "s", "sw", "w", "nw");

}  // namespace civrules
