#pragma once

#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"

// What diplomats and spies do at the risk of being caught.

namespace civrules::game {

bool is_covert(Action action);
/// The duel, the rolls, the deed and the escape. False if the agent was stopped before the deed.
bool act_covertly(Game& game, UnitId actor, const ActionAttempt& attempt);

}  // namespace civrules::game
