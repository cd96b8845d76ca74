#pragma once

#include "game/game.hpp"

// Rows of units and cities, from a save or from an outcome. Each gives the fields that the row has,
// brought within what the rules allow, and passes over a number that names nothing. An outcome
// whose figure is changed gets a warning.

namespace civrules::game {

/// All but the number, the position and the type, which are the caller's to settle.
void apply_record(Game& game, UnitId unit, const UnitRecord& record);
/// All but the number and the position. The caller then sees to the city's workers.
void apply_record(Game& game, CityId city, const CityRecord& record);

}  // namespace civrules::game
