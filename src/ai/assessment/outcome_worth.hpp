#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// All that an event's outcome would bring the player, over the turns to come, in gold.
double lasting_worth_of(const ActingPlayer& player, const EmpireSurvey& empire,
                        const OutcomeForecast& forecast);

}  // namespace civrules::ai
