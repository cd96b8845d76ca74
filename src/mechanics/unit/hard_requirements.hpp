#pragma once

#include "mechanics/fog/observer.hpp"
#include "mechanics/unit/actions.hpp"

namespace civrules {

/// Which of the action's hard requirements fails, if any. They are built in, and no enabler can
/// waive them. The target must exist and be in range.
std::optional<Obstacle> hard_requirement_obstacle(const FogObserver& observer, UnitId actor,
                                                  ActionId id, const ActionTargetChoice& target);
/// Whether a paradropping unit could stay on the tile, by itself or aboard a transport.
bool can_land_at(const FogObserver& observer, UnitId unit, TileId tile);

/// The huts on the tile that the unit's owner can enter or frighten.
ExtraSet huts_for(const FogObserver& observer, UnitId unit, TileId tile);
/// Whether the tile has a base that claims territory and is native to the unit type.
bool has_base_for(const FogObserver& observer, UnitTypeId type, TileId tile);

}  // namespace civrules
