#pragma once

#include "game/game.hpp"
#include "game/unit/actions.hpp"

namespace civrules::game {

int bribe_price(const Game& game, PlayerId briber, UnitId target);
int incite_price(const Game& game, PlayerId inciter, CityId target);

bool is_covert(Action action);
/// The duel, the rolls, the deed and the escape. False if the agent was stopped before the deed.
bool act_covertly(Game& game, UnitId actor, const Attempt& attempt);

}  // namespace civrules::game
