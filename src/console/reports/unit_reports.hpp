#pragma once

#include "console/text/layout.hpp"
#include "game/view.hpp"

// Reports on the player's units, what they can do, and the tiles around them.

namespace civrules::console {

void list_units(const game::View& view, TextPage& page);

/// Shows what the player knows of the tile, and the odds or travel time for `focus`, which may be
/// null.
void report_tile(const game::View& view, TileId tile, UnitId focus, TextPage& page);
/// Adds a menu of the actions that `do` offers the unit, on its tile and the adjacent ones.
void list_actions(const game::View& view, UnitId unit, TextPage& page);

}  // namespace civrules::console
