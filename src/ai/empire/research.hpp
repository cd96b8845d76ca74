#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// The tech whose whole path unlocks the most worth for its bulbs, if any is worth having. The
/// player must have a city.
TechId best_goal(const ActingPlayer& player, const EmpireSurvey& empire);

/// Sets best_goal() as the research goal, after each new tech or if there is no goal.
void direct_research(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
