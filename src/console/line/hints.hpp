#pragma once

#include "console/session/player_automation.hpp"
#include "console/text/layout.hpp"

// The warnings and hints that the main screen shows unprompted.

namespace civrules::console {

void write_warnings(const game::View& view, TextPage& page);
/// Writes the warnings, then a suggestion for the unit in focus or, in the first turns, a tutorial
/// tip. `focus` may be null.
void write_hints(const game::View& view, UnitId focus, const PlayerAutomation& automation,
                 TextPage& page);

}  // namespace civrules::console
