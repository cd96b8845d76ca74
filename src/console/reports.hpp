#pragma once

#include "console/layout.hpp"
#include "game/view.hpp"

// The reports on units, techs, the government and tiles.

namespace civrules::console {

void list_units(const game::View& view, Page& page);
/// Adds a menu of what can be researched now. `advised` may be null.
void offer_techs(const game::View& view, TechId advised, Page& page);
/// Shows the known techs and the current research, followed by the menu of offer_techs().
void list_techs(const game::View& view, TechId advised, Page& page);
/// The budget, the rates, the policies and the choice of governments.
void report_government(const game::View& view, Page& page);

/// Shows what the player knows of the tile, and the odds or travel time for `focus`, which may be
/// null.
void report_tile(const game::View& view, TileId tile, UnitId focus, Page& page);
/// Adds a menu of the actions that `do` offers the unit, on its tile and the adjacent ones.
void list_actions(const game::View& view, UnitId unit, Page& page);

/// Says who won and how. The game must be over.
std::string ending_text(const game::View& view);

}  // namespace civrules::console
