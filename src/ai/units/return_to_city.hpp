#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Sends the unit to the nearest city on its continent, or fortifies it if it is in one. A unit
/// that cannot get there is disbanded to save upkeep, unless it is a leader, has no home city, or
/// enemies are in sight.
void return_to_city(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit);

}  // namespace civrules::ai
