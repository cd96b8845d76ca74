#pragma once

#include "game/game.hpp"

// The gold that makes a unit or a city change sides.

namespace civrules::game {

/// Prices fall with the distance from the capital, as far as this.
inline constexpr int furthest_from_capital = 32;

int bribe_price(const Game& game, PlayerId briber, UnitId target);
int incite_price(const Game& game, PlayerId inciter, CityId target);

}  // namespace civrules::game
