#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Sends each diplomat or spy to the nearest foreign city where it has something to do. There it
/// incites, sabotages or steals if the owner is an enemy, and otherwise opens an embassy. On the
/// way it bribes enemy soldiers that come cheap.
void direct_agents(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
