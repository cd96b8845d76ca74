#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// The player's city on the same continent with which a new route from `home` would pay best, or
/// null.
const SurveyedCity* trade_partner(const ActingPlayer& player, const EmpireSurvey& empire,
                                  const SurveyedCity& home);
/// Sends each caravan to a wonder that lacks shields, or else to open a trade route.
void direct_caravans(const ActingPlayer& player, EmpireSurvey& empire);

}  // namespace civrules::ai
