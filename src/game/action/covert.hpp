#pragma once

#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"

// Covert actions: those in which a diplomat or spy risks being caught.

namespace civrules::game {

bool is_covert(Action action);
/// Performs a covert action: the duel with a defending diplomat, the rolls for success, the action
/// itself and the escape. Returns false if the agent was stopped before the action took effect.
bool act_covertly(Game& game, UnitId actor, const ActionAttempt& attempt);

}  // namespace civrules::game
