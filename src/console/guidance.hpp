#pragma once

#include <string>

#include "console/layout.hpp"
#include "console/steward.hpp"

// The warnings and hints that the main screen shows unprompted.

namespace civrules::console {

/// The visible enemy units that can capture cities and are near one of the player's.
std::vector<game::SeenUnit> threats(const game::View& view);

/// Whether the treasury will be empty within a few turns.
bool is_running_out_of_gold(const game::View& view);

/// The odds of attacking the tile from next to it, such as "72% against Warriors". Empty if the
/// unit could enter without a fight, or cannot attack.
std::string odds_text(const game::View& view, UnitId unit, TileId tile);

/// Warns of enemies near cities, of disorder and of running out of gold.
void write_warnings(const game::View& view, Page& page);
/// Writes the warnings, then a suggestion for the unit in focus or, in the first turns, a tutorial
/// tip. `focus` may be null.
void write_hints(const game::View& view, UnitId focus, const PlayerAutomation& automation,
                 Page& page);

}  // namespace civrules::console
