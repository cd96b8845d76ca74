#pragma once

#include <vector>

#include "mechanics/game_facts.hpp"

// What units and buildings cost each turn.

namespace civrules {

/// What a unit costs each turn, before its home city's free upkeep is taken off.
OutputAmounts upkeep_cost(const GameFacts& game, UnitId unit);
/// What each unit of `City::supported` costs the city, in the same order.
std::vector<OutputAmounts> unit_upkeeps(const GameFacts& game, CityId city);
OutputAmounts total_unit_upkeep(const GameFacts& game, CityId city);
/// The gold that a unit without a home costs its owner. 0 if it has a home, or the ruleset does not
/// charge for that.
int homeless_gold_upkeep(const GameFacts& game, UnitId unit);
int total_homeless_gold_upkeep(const GameFacts& game, PlayerId player);
/// The gold that the building costs the city each turn.
int building_upkeep(const GameFacts& game, CityId city, BuildingId building);
int total_building_upkeep(const GameFacts& game, CityId city);

}  // namespace civrules
