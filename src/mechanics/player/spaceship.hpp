#pragma once

#include "mechanics/player/ship_parts.hpp"

namespace civrules {

// A spaceship assembles itself: two components make an engine and three modules a habitat, as far
// as its structurals can hold them.

/// One engine and one habitat, with the structurals for them.
inline constexpr ShipParts smallest_ship{{8, 2, 3}};

bool can_fly(const ShipParts& parts);
/// How many whole years the voyage takes, for a ship that can fly.
/// `travel_pct` is the setting `spaceship_travel_pct`.
int flight_years(const ShipParts& parts, int travel_pct = 100);
/// What the colonists add to their owner's score once they arrive.
int landing_score(const ShipParts& parts);

}  // namespace civrules
