#pragma once

#include "game/game.hpp"

// Upgrades, healing and fuel.

namespace civrules::game {

/// Changes its type, keeping its health and moves in proportion.
void change_unit_type(Game& game, UnitId unit, UnitTypeId type, int veteran_loss);

/// The end of a turn for a player's units: free upgrades, healing and fuel.
void maintain_units(Game& game, PlayerId player);

}  // namespace civrules::game
