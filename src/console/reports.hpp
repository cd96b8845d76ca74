#pragma once

#include "console/layout.hpp"
#include "game/view.hpp"

// The reports on units, techs, the government and tiles.

namespace civrules::console {

void list_units(const game::View& view, Page& page);
/// What can be researched now, as choices. `advised` may be nothing.
void offer_techs(const game::View& view, TechId advised, Page& page);
/// The same, after what is known.
void list_techs(const game::View& view, TechId advised, Page& page);
/// The budget, the rates, the policies and the choice of governments.
void report_government(const game::View& view, Page& page);

/// All that is known of it. `focus` may be nothing.
void report_tile(const game::View& view, TileId tile, UnitId focus, Page& page);
/// What the unit could do with `do`, here and on the tiles around.
void list_actions(const game::View& view, UnitId unit, Page& page);

/// Who won and how. The game is over.
std::string ending_text(const game::View& view);

}  // namespace civrules::console
