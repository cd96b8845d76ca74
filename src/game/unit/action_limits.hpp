#pragma once

#include "game/unit/actions.hpp"

namespace civrules::game {

/// What the action's own conditions, which no enabler can waive, have against it. The target is
/// there and in range.
Obstacle fixed_obstacle(const Observer& observer, UnitId actor, Action action,
                        const Target& target);
/// Whether the ground, or a transport, would hold a unit that drops there.
bool can_land_at(const Observer& observer, UnitId unit, TileId tile);

}  // namespace civrules::game
