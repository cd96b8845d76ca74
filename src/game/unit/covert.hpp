#pragma once

#include "game/game.hpp"
#include "game/unit/actions.hpp"

namespace civrules::game {

int bribe_price(const Game& game, PlayerId briber, UnitId target);
int incite_price(const Game& game, PlayerId inciter, CityId target);

/// How an action went, for grievances and for using up its actor.
enum class Success : bool { caught, done };

bool is_covert(Action action);
/// The duel, the rolls, the deed and the escape.
Success act_covertly(Game& game, UnitId actor, const Attempt& attempt);

}  // namespace civrules::game
