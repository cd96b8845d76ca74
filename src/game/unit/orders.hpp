#pragma once

#include <optional>

#include "game/game.hpp"
#include "game/unit/path.hpp"

// Standing orders, which a unit follows turn after turn.

namespace civrules::game {

/// The way that GoTo would take: over known tiles if there is one, or else into the unknown.
std::optional<Path> route_to(const Game& game, UnitId unit, TileId goal);
/// False also if the unit is gone.
bool has_order(const Game& game, UnitId unit, StandingOrder order);
void set_path(Game& game, UnitId unit, const std::vector<TileId>& steps);
void cancel_order(Game& game, UnitId unit);

/// Walks the unit's path while it has moves, settling events after each step. False if the way is
/// blocked or the unit is gone.
bool walk_path(Game& game, UnitId unit);
/// Goes on with an order to go somewhere or to explore.
void follow_order(Game& game, UnitId unit);

}  // namespace civrules::game
