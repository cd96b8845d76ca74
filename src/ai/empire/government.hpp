#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Every few turns, and after a new tech, changes to a clearly better government if there is one.
/// True if it did.
bool review_government(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
