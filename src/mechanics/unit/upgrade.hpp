#pragma once

#include "mechanics/game_facts.hpp"
#include "messages/obstacles.hpp"

// Whether a unit can change its type, and at what price.

namespace civrules {

/// What keeps the unit from becoming one of that type where it is, by upgrading or converting.
std::optional<Obstacle> refit_obstacle(const GameFacts& game, UnitId unit, UnitTypeId type);
/// What keeps the unit from upgrading, apart from the price.
std::optional<Obstacle> upgrade_obstacle(const GameFacts& game, UnitId unit);
/// The gold that upgrading costs. The unit must have a type to upgrade to.
int upgrade_price(const GameFacts& game, UnitId unit);
/// The shields that a unit of the type is worth in the context's action, such as helping a wonder.
int shield_value(const GameFacts& game, UnitTypeId type, const Context& context);

}  // namespace civrules
