#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// All the units of the player, to sort and to select from.
void open_unit_list(ScreenContext& screen);
/// A menu of the units that the player has on the tile.
void open_units_on_tile(ScreenContext& screen, TileId tile);

}  // namespace civrules::console
