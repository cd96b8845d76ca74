#pragma once

#include "ai/assessment/empire_survey.hpp"

// What soldiers who must wait do with their tile.

namespace civrules::ai {

bool is_at_field_work(const ActingPlayer& player, UnitId unit);
/// Destroys an improvement that feeds a foe's city. True if the unit is now doing so.
bool pillage(const ActingPlayer& player, UnitId unit);
/// Has the tile of a soldier in the field fortified with a base, by the soldier or by a worker
/// nearby. True if the soldier is now doing so itself.
bool build_fort(const ActingPlayer& player, const EmpireSurvey& empire, UnitId soldier);

}  // namespace civrules::ai
