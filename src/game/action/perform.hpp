#pragma once

#include <span>
#include <string>

#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"
#include "mechanics/unit/task.hpp"

namespace civrules::game {

/// Takes the moves and hit points that the rules charge for trying an action that proves
/// impossible. The actor may be gone afterwards.
void charge_failed_attempt(Game& game, UnitId actor, const ActionAttempt& attempt);

/// Carries out a legal action. `name` is the name of the city, if the action founds one.
/// Returns whether it succeeded. A script may have changed anything afterwards.
bool perform(Game& game, UnitId actor, const ActionAttempt& attempt, const std::string& name = {});
/// Starts a legal task. Where the ruleset has an action for that, its costs and grievances follow.
/// Returns false if a script prevents it.
bool start_task(Game& game, UnitId actor, UnitTask task);
/// Performs the first of the actions that is legal, if any, and returns whether there was one.
bool perform_first_legal(Game& game, UnitId actor, std::span<const ActionId> actions,
                         const ActionTargetChoice& target);
/// Tries to move the actor onto the tile that it has just attacked or bribed its way into.
bool advance_after(Game& game, UnitId actor, const ActionAttempt& attempt);
/// Spends the moves of a unit that wanders by itself. It attacks what it meets.
void move_at_random(Game& game, UnitId unit);

}  // namespace civrules::game
