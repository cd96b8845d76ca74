#pragma once

#include <span>

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// The tile of the enemy city that is best to attack from `from`: near, larger than size 1 and on
/// the same continent. No tile if none is within reach.
TileId best_target_city(const ActingPlayer& player, TileId from);

/// Gives orders to `army`, the spare soldiers on one continent. They gather in the city nearest to
/// the target, and march or wait for a ferry once they should be enough to take it. False if there
/// is no target.
bool lead_army(const ActingPlayer& player, const EmpireSurvey& empire,
               std::span<const UnitId> army);

}  // namespace civrules::ai
