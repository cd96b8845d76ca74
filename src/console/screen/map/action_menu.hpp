#pragma once

#include "console/screen/screen_context.hpp"

// The actions of the ruleset, such as a diplomat's, as menus.

namespace civrules::console {

/// Offers what the unit can do to the tile or, if that is null, on and around its own.
void open_action_menu(ScreenContext& screen, UnitId unit, TileId tile);

/// Moves the unit to the next tile, attacking if it must. If it cannot but could act on what is
/// there, the menu of those actions opens. Returns false if it was refused.
bool enter_tile(ScreenContext& screen, UnitId unit, TileId tile);

/// Whether the unit has an action at hand that no key of its own gives.
bool has_special_action(const game::View& view, UnitId unit);

}  // namespace civrules::console
