#pragma once

#include "game/game.hpp"

// Starting, advancing and finishing a unit's activity.

namespace civrules::game {

/// Starts a task. Progress on the previous one is kept for the rest of the turn, in case the unit
/// goes back to it.
void set_task(Game& game, UnitId unit, UnitTask task);
/// Makes the unit idle, and discards its progress.
void abandon_task(Game& game, UnitId unit);
/// Runs the start of a turn for a unit: advances its task, restores its moves, and completes
/// finished work.
void start_unit_turn(Game& game, UnitId unit);

}  // namespace civrules::game
