#pragma once

#include <vector>

#include "console/session/player_automation.hpp"
#include "console/text/layout.hpp"

// The warnings and hints that the main screen shows unprompted.

namespace civrules::console {

/// The visible enemy units that can capture cities and are near one of the player's.
std::vector<game::SeenUnit> threats(const game::View& view);

/// Whether the treasury will be empty within a few turns.
bool is_running_out_of_gold(const game::View& view);

/// Warns of enemies near cities, of disorder and of running out of gold.
void write_warnings(const game::View& view, TextPage& page);
/// Writes the warnings, then a suggestion for the unit in focus or, in the first turns, a tutorial
/// tip. `focus` may be null.
void write_hints(const game::View& view, UnitId focus, const PlayerAutomation& automation,
                 TextPage& page);

}  // namespace civrules::console
