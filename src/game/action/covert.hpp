#pragma once

#include "game/action/action_end.hpp"
#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"

// Covert actions: those in which a diplomat or spy risks being caught.

namespace civrules::game {

/// Performs a covert action: the duel with a defending diplomat, the rolls for success, the action
/// itself and the escape.
ActionEnd act_covertly(Game& game, UnitId actor, const ActionAttempt& attempt);
/// Rolls once for the success of an action that can fail.
bool roll_for_success(Game& game, UnitId actor, const ActionAttempt& attempt);

}  // namespace civrules::game
