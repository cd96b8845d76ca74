#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Launches nuclear missiles, brings aircraft back to a city after their strikes, and moves
/// aircraft and missiles from city to city toward the front.
void direct_aircraft(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
