#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Sends each diplomat or spy to the nearest foreign city where it has something to do. There it
/// incites, steals or sabotages if the owner is an enemy, and otherwise opens an embassy.
void direct_agents(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
