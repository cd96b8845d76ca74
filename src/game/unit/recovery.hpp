#pragma once

#include "game/game.hpp"
#include "game/refusal.hpp"

// Upgrades, healing and fuel.

namespace civrules::game {

/// What keeps the unit from becoming one of that type where it is.
Obstacle refit_obstacle(const Game& game, UnitId unit, UnitTypeId type);
/// What keeps it from upgrading, the price aside.
Obstacle upgrade_obstacle(const Game& game, UnitId unit);
int upgrade_price(const Game& game, UnitId unit);
/// Changes its type, keeping its health and moves in proportion.
void refit(Game& game, UnitId unit, UnitTypeId type, int veteran_loss);

/// The end of a turn for a player's units: free upgrades, healing and fuel.
void recover_units(Game& game, PlayerId player);

}  // namespace civrules::game
