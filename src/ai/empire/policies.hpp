#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Every few turns, sets each policy to the value whose effects are worth most.
void review_policies(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
