#pragma once

#include <cstdint>

#include "mechanics/tables.hpp"

namespace civrules::ai {

/// What a unit type is best used for.
enum class UnitCategory : std::uint8_t {
  founder,
  worker,
  scout,
  /// Fights on land and can hold a city.
  soldier,
  ferry,
  caravan,
  agent,
  /// Its loss ends the game for its owner, or it leads barbarians.
  leader,
  warship,
  /// Fights, and must come back to refuel or to mend its wear.
  aircraft,
  /// Is used up by its attack.
  missile,
  /// Animals and the like. They only attack what comes near.
  other
};
inline constexpr std::size_t unit_category_count = index_of(UnitCategory::other) + 1;

struct UnitProfile {
  UnitCategory category = UnitCategory::other;
  /// Strength times hit points times firepower: what decides a fight.
  double attack = 0;
  double defense = 0;
  bool is_nuclear = false;
  /// Whether it bombards in place of attacking, and so wounds without killing.
  bool only_wounds = false;
  /// The share of the kinds of land that it can cross without a road.
  double mobility = 1;
};

UnitProfile profile_of(const Ruleset& rules, const RulesetTables& tables, UnitTypeId type);

}  // namespace civrules::ai
