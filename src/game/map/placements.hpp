#pragma once

#include "game/game.hpp"

// Infrastructure points, and the extras that they buy.

namespace civrules::game {

/// The stock may go below 0, as it does while cities are updated.
void add_infrastructure_points(Game& game, PlayerId player, int amount);
/// Pays for the extra, and starts its count of turns. There must be no placing_obstacle().
void start_placing(Game& game, PlayerId player, ExtraId extra, TileId tile);
/// Counts down the placements, and adds the extras that are due. A placement goes to whoever holds
/// the tile now, and ends if nobody does. Runs at the start of a turn.
void advance_placements(Game& game);

}  // namespace civrules::game
