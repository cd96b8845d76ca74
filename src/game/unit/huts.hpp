#pragma once

#include "game/game.hpp"

namespace civrules::game {

// In place of a script's huts, Freeciv gives its weak computer players gold, or on one side of a
// die barbarians.
inline constexpr int limited_hut_gold = 25;
inline constexpr int limited_hut_sides = 12;
bool finds_limited_huts(const Game& game, UnitId unit);

/// Lets a unit that has just arrived enter or frighten the huts on its tile. Anything may have
/// changed afterwards.
void enter_huts(Game& game, UnitId unit, ArrivalRules::Huts rule);

}  // namespace civrules::game
