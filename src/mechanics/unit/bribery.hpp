#pragma once

#include "mechanics/game_facts.hpp"

// The gold that makes a unit or a city change sides.

namespace civrules {

/// Prices fall with the distance from the owner's capital, up to this many tiles.
inline constexpr int furthest_from_capital = 32;

int bribe_price(const GameFacts& game, PlayerId briber, UnitId target);
int incite_price(const GameFacts& game, PlayerId inciter, CityId target);

}  // namespace civrules
