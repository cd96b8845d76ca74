#pragma once

#include <optional>

#include "game/game.hpp"
#include "game/unit/path.hpp"

// Standing orders, which a unit follows turn after turn.

namespace civrules::game {

/// The path that GoTo would take: over known tiles if possible, or else through unknown ones.
std::optional<Path> route_to(const Game& game, UnitId unit, TileId goal,
                             std::span<const TileId> strangers_met = {});
/// Whether the unit exists and has this standing order.
bool has_order(const Game& game, UnitId unit, StandingOrder order);
void set_path(Game& game, UnitId unit, const std::vector<TileId>& steps);
void cancel_order(Game& game, UnitId unit);

/// Moves the unit along its path while it has moves, applying outcomes after each step. Returns
/// false if the path is blocked or the unit is gone, but not if the next step must wait for a turn.
bool walk_path(Game& game, UnitId unit);
/// Continues the unit's go-to or explore order, if it has one.
void follow_order(Game& game, UnitId unit);

}  // namespace civrules::game
