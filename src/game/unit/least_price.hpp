#pragma once

#include "game/observer.hpp"

// The least that the prices of bribery.hpp can be, for all that a player knows. The true ones
// follow from the owner's treasury, the place of its capital and the inside of its city.

namespace civrules::game {

int least_bribe_price(const Observer& observer, PlayerId briber, UnitId target);
/// For the city that is known to be on the tile.
int least_incite_price(const Observer& observer, TileId tile);

}  // namespace civrules::game
