#pragma once

#include <string>
#include <vector>

#include "game/view.hpp"

// The dangers that a player is told of unprompted.

namespace civrules::console {

struct Warning {
  /// A sentence without its full stop.
  std::string text;
  /// What to type at the line console. May be empty.
  std::string advice;
  /// Null if it is of no one place.
  TileId tile;
};

/// The visible enemy units that can capture cities and are near one of the player's.
std::vector<game::SeenUnit> threats(const game::View& view);
/// Whether the treasury will be empty within a few turns.
bool is_running_out_of_gold(const game::View& view);
/// One for each race in which a rival is near to winning.
std::vector<Warning> victory_warnings(const game::View& view);

/// Those, and warnings of enemies near cities, of disorder and of running out of gold. There are
/// none once the player's game is over.
std::vector<Warning> warnings_for(const game::View& view);

}  // namespace civrules::console
