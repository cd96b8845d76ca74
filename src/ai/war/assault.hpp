#pragma once

#include <span>

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Storms each foe's city that enough of the units can attack this turn, and moves a soldier in.
/// With a `boldness` of 2, half of that force is enough.
void assault_cities(const ActingPlayer& player, const EmpireSurvey& empire,
                    std::span<const UnitId> units, double boldness = 1);

}  // namespace civrules::ai
