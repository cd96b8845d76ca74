#pragma once

#include <vector>

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Fortifies the best defenders in each city, and returns the other soldiers that are not at sea.
std::vector<UnitId> post_guards(const ActingPlayer& player, EmpireSurvey& empire);
/// Sends the nearest of the spare soldiers to the cities that are empty or in danger, and takes
/// those out of `spare`.
void reinforce_cities(const ActingPlayer& player, EmpireSurvey& empire, std::vector<UnitId>& spare);

}  // namespace civrules::ai
