#pragma once

#include "game/player/player_data.hpp"

namespace civrules::game {

// A ship assembles itself: two components make an engine and three modules a habitat, as far as
// its structurals can hold them.

/// One engine and one habitat, with the structurals for them.
inline constexpr ShipParts smallest_ship{{8, 2, 3}};

bool can_fly(const ShipParts& parts);
/// In whole years, for a ship that can fly.
int flight_years(const ShipParts& parts);
/// What its people add to the score once they arrive.
int landing_score(const ShipParts& parts);

}  // namespace civrules::game
