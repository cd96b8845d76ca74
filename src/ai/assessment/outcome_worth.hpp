#pragma once

#include "ai/assessment/appraiser.hpp"

namespace civrules::ai {

/// All that an event's outcome would bring the player if it came so many times, in gold.
double worth_of_outcome(Appraiser& appraiser, const ActingPlayer& player,
                        const EmpireSurvey& empire, const OutcomeForecast& forecast, double times);

}  // namespace civrules::ai
