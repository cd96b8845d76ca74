#pragma once

#include <string>

#include "console/layout.hpp"
#include "console/steward.hpp"

// What the screen tells a player unasked: dangers, odds and first lessons.

namespace civrules::console {

/// The units at war with the player that could take a city, and are seen near one of its cities.
std::vector<game::SeenUnit> threats(const game::View& view);

/// Whether the treasury will be empty within a few turns.
bool is_going_broke(const game::View& view);

/// Such as "72% against Warriors". Empty unless the unit, if it stood beside the tile, would have
/// to fight to enter.
std::string odds_text(const game::View& view, UnitId unit, TileId tile);

/// Of enemies near cities, of riots and of debt.
void write_warnings(const game::View& view, Page& page);
/// The same; what the unit in focus, if any, might do; and in the first turns a lesson.
void write_guidance(const game::View& view, UnitId focus, const Steward& steward, Page& page);

}  // namespace civrules::console
