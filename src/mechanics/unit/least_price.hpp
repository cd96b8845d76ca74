#pragma once

#include "mechanics/fog/observer.hpp"

// Lower bounds on the prices of bribery.hpp, from what a player knows. The true prices depend on
// secrets: the owner's treasury, the place of its capital and the inside of its city.

namespace civrules {

int least_bribe_price(const FogObserver& observer, PlayerId briber, UnitId target);
/// The bound for the city that is known to be on the tile.
int least_incite_price(const FogObserver& observer, TileId tile);

}  // namespace civrules
