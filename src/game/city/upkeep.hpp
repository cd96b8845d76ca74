#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Does to a unit what the ruleset says when its upkeep cannot be paid. True if it is gone.
bool apply_missing_upkeep(Game& game, UnitId unit, Output output);
/// Sells and disbands while the treasury is negative: after one city's turn, and after all.
void cover_city_debt(Game& game, CityId city);
void cover_national_debt(Game& game, PlayerId player);

}  // namespace civrules::game
