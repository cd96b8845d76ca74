#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Gives each military unit its orders: to guard a city, to attack an enemy, or to join an army.
void direct_military(const ActingPlayer& player, EmpireSurvey& empire);

}  // namespace civrules::ai
