#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Rearranges the workers of each city that is in disorder, may need fewer specialists or is due
/// for review. `changed` says that the government or the luxury rate has changed; then every city
/// that is large enough to have unhappy citizens is rearranged too.
void arrange_citizens(const ActingPlayer& player, const EmpireSurvey& empire, bool changed);

}  // namespace civrules::ai
