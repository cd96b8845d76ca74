#pragma once

#include <vector>

#include "ai/assessment/empire_survey.hpp"
#include "ai/assessment/unit_types.hpp"

namespace civrules::ai {

/// How much a unit is wanted, as worth for each shield.
struct UnitWant {
  UnitPurpose purpose;
  double want = 0;
};

/// No want that war_wants() gives is greater.
inline constexpr double greatest_war_want = 0.3;

/// What the city could build for the player's wars, beyond its own guards.
std::vector<UnitWant> war_wants(const ActingPlayer& player, const EmpireSurvey& empire,
                                const SurveyedCity& city);
/// How many soldiers the player has beyond the guards that its cities want.
int spare_soldiers(const EmpireSurvey& empire);

}  // namespace civrules::ai
