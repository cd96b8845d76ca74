#pragma once

#include <string>

#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"

namespace civrules::game {

/// Takes the moves that the rules charge for trying an action that proves impossible.
void charge_failed_attempt(Game& game, UnitId actor, const ActionAttempt& attempt);

/// Carries out a legal action. `name` is for a new city.
void perform(Game& game, UnitId actor, const ActionAttempt& attempt, const std::string& name = {});

}  // namespace civrules::game
