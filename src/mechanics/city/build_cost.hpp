#pragma once

#include "mechanics/game_facts.hpp"

// What a unit or a building costs to build or to buy.

namespace civrules {

/// The ruleset's cost in shields, scaled by the setting shieldbox.
int base_cost(const GameFacts& game, BuildItem item);
/// The cost in shields in this city, with the effects that change it.
int build_cost(const GameFacts& game, CityId city, BuildItem item);
/// The gold that would complete the city's production now.
int buy_price(const GameFacts& game, CityId city);
/// The context in which requirements and effects are tested for an item that the city builds.
Context item_context(const GameFacts& game, CityId city, BuildItem item);

}  // namespace civrules
