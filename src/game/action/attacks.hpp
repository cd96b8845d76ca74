#pragma once

#include "game/game.hpp"

namespace civrules::game {

// These resolve attacks and apply their results. The caller must have checked that the attack is
// legal. Any unit or city involved may be gone afterwards.

/// Fights the tile's best defender. A missile is used up even if it wins.
void attack(Game& game, UnitId attacker, TileId tile, bool is_missile);
void bombard(Game& game, UnitId attacker, TileId tile);
/// Rolls for whether a city near the tile shoots down the attacker's nuclear weapon.
bool is_intercepted(Game& game, PlayerId attacker, TileId tile);
/// Applies a nuclear blast to the tile and its neighbours.
void detonate(Game& game, PlayerId attacker, TileId tile);
/// Lets adjacent enemies attack a unit that has just moved, if the `autoattack` setting is on.
void run_auto_attacks_on(Game& game, UnitId mover);

}  // namespace civrules::game
