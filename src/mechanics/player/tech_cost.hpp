#pragma once

#include "mechanics/game_facts.hpp"

namespace civrules {

/// The bulbs that the tech costs the player, or 0 if it is known. `tech` may be `future_tech`.
int tech_cost(const GameFacts& game, PlayerId player, TechId tech);
/// The same as tech_cost(), but as if the tech were not known.
int full_tech_cost(const GameFacts& game, PlayerId player, TechId tech);
/// The bulbs that the player pays each turn to keep its techs.
int tech_upkeep(const GameFacts& game, PlayerId player);

}  // namespace civrules
