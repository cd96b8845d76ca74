#pragma once

#include <string>

#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"

namespace civrules::game {

/// Deducts the moves that the rules charge for trying an action that turns out to be impossible.
void charge_failed_attempt(Game& game, UnitId actor, const ActionAttempt& attempt);

/// Carries out a legal action. `name` is the name of the city, if the action founds one.
void perform(Game& game, UnitId actor, const ActionAttempt& attempt, const std::string& name = {});

}  // namespace civrules::game
