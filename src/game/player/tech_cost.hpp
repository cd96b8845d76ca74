#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// The bulbs needed in all: 0 for a known tech. `tech` may be `future_tech`.
int tech_cost(const Game& game, PlayerId player, TechId tech);
/// The same, as if the tech were not known.
int full_tech_cost(const Game& game, PlayerId player, TechId tech);
int tech_upkeep(const Game& game, PlayerId player);

}  // namespace civrules::game
