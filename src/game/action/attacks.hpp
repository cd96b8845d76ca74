#pragma once

#include "game/game.hpp"

namespace civrules::game {

// Fights, with all that follows. The caller has seen to it that they are legal. Any unit or city
// involved may be gone afterwards.

/// A missile is used up even if it wins.
void attack(Game& game, UnitId attacker, TileId tile, bool is_missile);
void bombard(Game& game, UnitId attacker, TileId tile);
/// Whether a city nearby shoots down the player's missile.
bool is_intercepted(Game& game, PlayerId attacker, TileId tile);
void detonate(Game& game, PlayerId attacker, TileId tile);
/// Lets the enemies beside a unit that has just moved strike it, under the setting autoattack.
void run_auto_attacks_on(Game& game, UnitId mover);

}  // namespace civrules::game
