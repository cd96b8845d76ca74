#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Applies the ruleset's penalty to a unit whose upkeep cannot be paid. Returns true if the unit is
/// gone.
bool apply_missing_upkeep(Game& game, UnitId unit, OutputType output);
/// Sells the city's buildings and disbands its units while the treasury is negative, as far as the
/// ruleset's gold upkeep style allows. Runs after that city's turn.
void cover_city_debt(Game& game, CityId city);
/// Like cover_city_debt(), but draws on all of the player's cities. Runs after all their turns.
void cover_national_debt(Game& game, PlayerId player);

}  // namespace civrules::game
