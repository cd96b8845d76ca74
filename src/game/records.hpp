#pragma once

#include "game/game.hpp"

// These copy a unit or city record, from a Freeciv save or an outcome, into the game. Only the
// fields that the record has are set. Values are clamped to what the rules allow, with a warning if
// they come from an outcome. References to things that do not exist are ignored.

namespace civrules::game {

/// Sets all fields except the id, position and type, which the caller handles.
void apply_record(Game& game, UnitId unit, const UnitRecord& record);
/// Sets all fields except the id and position. The caller must then update the city's workers.
void apply_record(Game& game, CityId city, const CityRecord& record);

}  // namespace civrules::game
