#pragma once

#include "mechanics/unit/actions.hpp"

// Ordinary movement. From Freeciv 3.1 each step, boarding and landing is an action that needs an
// enabler, and these functions pick the action. An attempt with no action is the built-in one of
// an earlier version.

namespace civrules {

/// Checks a step to an adjacent tile that holds no strangers.
ActionCheck check_step(const FogObserver& observer, UnitId unit, TileId to);
inline std::optional<Obstacle> step_obstacle(const FogObserver& observer, UnitId unit, TileId to) {
  return check_step(observer, unit, to).obstacle;
}

/// Checks that the unit can board a transport, which must exist, without moving.
ActionCheck check_boarding(const FogObserver& observer, UnitId unit, UnitId transport);
/// Checks that the unit can get off its transport without moving.
ActionCheck check_deboarding(const FogObserver& observer, UnitId unit);

}  // namespace civrules
