#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Sends each warship that has found no fight to escort a loaded ferry, or to lie off a foe's port.
/// A damaged one goes home, and one with nothing to do explores.
void direct_warships(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
