#pragma once

#include <span>

#include "console/screen/screen_context.hpp"

// What is written beside the map.

namespace civrules::console {

/// The unit in focus, or the group. With none, what the player might do next.
void describe_selection(const ScreenContext& screen, std::span<const UnitId> units, TextPage& page);
/// The tile's land, and its city and units.
void describe_tile(const ScreenContext& screen, TileId tile, TextPage& page);

}  // namespace civrules::console
