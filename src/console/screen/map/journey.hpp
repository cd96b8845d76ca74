#pragma once

#include <map>
#include <string>

#include "console/screen/map/unit_group.hpp"

// Sending units to a tile, and showing beforehand what that would mean.

namespace civrules::console {

struct JourneyPreview {
  /// The turns, and the odds if there would be a fight.
  std::string text;
  /// The path of the unit in focus, with the number of each turn at the tile where it ends.
  std::map<TileId, StyledLine> marks;
};

JourneyPreview preview_journey(const ScreenContext& screen, const UnitGroup& group, TileId goal);

/// Sends the group to the tile. If an enemy is there, each unit goes next to it, and those that
/// arrive with moves left attack it, the one with the best odds first.
void start_journey(ScreenContext& screen, UnitGroup& group, TileId goal);

/// The tiles that are worth going to, for Tab to step through: enemies first, then other foreign
/// cities and units, then the player's cities; and of each kind the nearest first.
std::vector<TileId> places_of_interest(const game::View& view, TileId from);

}  // namespace civrules::console
