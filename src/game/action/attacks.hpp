#pragma once

#include "game/action/action_end.hpp"
#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"

namespace civrules::game {

// These resolve attacks and apply their results. The caller must have checked that the attack is
// legal. Any unit or city involved may be gone afterwards.

/// Fights the best defender of the target's tile.
void attack(Game& game, UnitId attacker, const ActionAttempt& attempt);
/// Kills a stack that has no defence.
void wipe_out(Game& game, UnitId attacker, const ActionAttempt& attempt);
void bombard(Game& game, UnitId attacker, const ActionAttempt& attempt);
/// Destroys the building that the attempt names, or else the city's production.
ActionEnd strike(Game& game, UnitId attacker, const ActionAttempt& attempt);
/// Sets off a nuclear weapon, unless a city near the target shoots it down.
ActionEnd launch_nuke(Game& game, UnitId weapon, const ActionAttempt& attempt);
/// Applies a nuclear blast around the target's tile.
void detonate(Game& game, PlayerId attacker, UnitTypeId weapon, const ActionAttempt& attempt);
/// Lets adjacent enemies attack a unit that has just moved, if the `autoattack` setting is on.
void run_auto_attacks_on(Game& game, UnitId mover);

}  // namespace civrules::game
