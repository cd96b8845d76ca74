#pragma once

#include "game/game.hpp"

// Upgrades, healing and fuel.

namespace civrules::game {

/// Changes the unit's type, scaling its hit points and moves in proportion.
void change_unit_type(Game& game, UnitId unit, UnitTypeId type, int veteran_loss);

/// Runs the end of a turn for a player's units: free upgrades, healing and fuel.
void maintain_units(Game& game, PlayerId player);

}  // namespace civrules::game
