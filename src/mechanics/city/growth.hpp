#pragma once

#include "mechanics/game_facts.hpp"

// What limits a city's size: food, buildings and plague.

namespace civrules {

/// The food that a city of that size must store in order to grow.
int granary_size(const GameFacts& game, int size);
/// Whether the effects Size_Adj and Size_Unlimit let the city have that size.
bool may_reach_size(const GameFacts& game, CityId city, int size);
/// The chance in 1000 that plague strikes the city this turn. `pollution` is from its figures.
int plague_risk(const GameFacts& game, CityId city, int pollution);

}  // namespace civrules
