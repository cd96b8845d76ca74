#pragma once

#include "mechanics/game_facts.hpp"

namespace civrules {

/// How many of a city's citizens are in each mood. Specialists are not counted.
struct CitizenMoods {
  int happy = 0;
  int content = 0;
  int unhappy = 0;
  int angry = 0;

  bool in_disorder() const { return happy < unhappy + 2 * angry; }
};

/// Everything that affects a city's mood, except its specialists and its luxury. Each number but
/// the size says how many citizens that cause can move by one step.
struct MoodFactors {
  int size = 1;
  /// See content_by_nature().
  int content = 0;
  /// The effect Make_Content.
  int from_buildings = 0;
  int enemy_citizens = 0;
  int martial_law = 0;
  /// Unhappiness from units in the field.
  int military = 0;
  int made_happy = 0;
  int forced_content = 0;
  bool nobody_unhappy = false;
};

/// How many citizens start out content in each of the player's cities, given the size of its
/// empire. A negative number is how many start out angry.
int content_by_nature(const GameFacts& game, PlayerId player);
MoodFactors mood_factors(const GameFacts& game, CityId city);
CitizenMoods mood_of(const CityRules& rules, const MoodFactors& factors, int specialists,
                     int luxury);
/// Whether a city of that size and mood is happy enough to celebrate.
bool is_happy(const CityRules& rules, const CitizenMoods& mood, int size);

}  // namespace civrules
