#pragma once

#include <vector>

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Gives orders to `army`, the spare soldiers on one continent. Those of each campaign gather in
/// its base, and march or sail together once they should be enough. Returns those that have no
/// target.
std::vector<UnitId> lead_army(const ActingPlayer& player, const EmpireSurvey& empire,
                              std::vector<UnitId> army);

}  // namespace civrules::ai
