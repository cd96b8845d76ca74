#pragma once

#include <span>
#include <vector>

#include "ai/assessment/empire_survey.hpp"
#include "ai/war/march_distances.hpp"
#include "ai/war/siege_estimate.hpp"

namespace civrules::ai {

/// A plan to take one city.
struct Campaign {
  SiegeEstimate siege;
  PlayerId owner;
  /// The city where the soldiers gather, which for a crossing is a port. Null if the player has
  /// none on their continent.
  const SurveyedCity* base = nullptr;
  /// The steps to the target. Nothing for a crossing.
  std::optional<MarchDistances> march;
  std::vector<UnitId> soldiers;

  TileId target() const { return siege.tile(); }
  /// Very many if the target cannot be reached from there.
  int steps_from(TileId tile) const { return (*march)[tile].value_or(limits::map_tiles); }
};

/// Shares the spare soldiers of one continent among the cities that they can take soonest. They
/// cross the sea if they can reach none by land, or are many. A soldier that can reach no target is
/// in no campaign.
std::vector<Campaign> plan_campaigns(const ActingPlayer& player, const EmpireSurvey& empire,
                                     std::span<const UnitId> army);

}  // namespace civrules::ai
