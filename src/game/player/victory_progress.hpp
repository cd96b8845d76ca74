#pragma once

#include <optional>
#include <vector>

#include "game/game.hpp"

// How close each player is to each way of winning.

namespace civrules::game {

/// One player's progress in one race, as far as the viewer may know it.
struct VictoryStanding {
  PlayerId player;
  /// Everybody is told when a player is near, so that no game ends without warning.
  bool is_near = false;
  /// Nothing if the viewer cannot know it.
  std::optional<int> percent;
  /// By the kind of race: techs still to learn, cities, culture, spaceship parts or score.
  int count = 0;
  /// For a declared victory: the winning building that is being built, if any.
  BuildingId building;
  /// For the space race: when a launched ship arrives.
  std::optional<int> arrival_year;
};

/// One way to win this game.
struct VictoryRace {
  GameEndReason kind = GameEndReason::conquest;
  /// For a declared victory: what its Victory effect requires.
  const Condition* condition = nullptr;
  /// One for each living player but the barbarians.
  std::vector<VictoryStanding> standings;
};

/// A rival's figures take an embassy, unless the rival is near. Spaceships are public.
std::vector<VictoryRace> victory_races(const Game& game, PlayerId viewer);

}  // namespace civrules::game
