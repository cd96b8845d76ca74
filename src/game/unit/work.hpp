#pragma once

#include "game/game.hpp"

// Starting, advancing and finishing a unit's activity.

namespace civrules::game {

void set_task(Game& game, UnitId unit, UnitTask task);
/// Makes it idle, with no way back to the points that it had.
void abandon_task(Game& game, UnitId unit);
/// The start of a turn for a unit: progress, new moves, and finished work.
void start_unit_turn(Game& game, UnitId unit);

}  // namespace civrules::game
