#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// The citizens who are not specialists.
struct Mood {
  int happy = 0;
  int content = 0;
  int unhappy = 0;
  int angry = 0;

  bool in_disorder() const { return happy < unhappy + 2 * angry; }
};

/// All that moves a city's mood, but for its specialists and its luxury.
struct MoodFactors {
  int size = 1;
  /// See content_by_nature().
  int content = 0;
  int from_buildings = 0;
  int enemy_citizens = 0;
  int martial_law = 0;
  int military = 0;
  int made_happy = 0;
  int forced_content = 0;
  bool nobody_unhappy = false;
};

/// How many citizens are so in each of the player's cities. Below 0, how many are angry.
int content_by_nature(const Game& game, PlayerId player);
MoodFactors mood_factors(const Game& game, CityId city);
Mood mood_of(const CityRules& rules, const MoodFactors& factors, int specialists, int luxury);
bool is_happy(const CityRules& rules, const Mood& mood, int size);

}  // namespace civrules::game
