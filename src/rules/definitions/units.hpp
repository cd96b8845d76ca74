#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"
#include "rules/definitions/flags.hpp"

namespace civrules {

enum class HutBehavior : std::uint8_t { normal, nothing, frighten };
template <>
inline constexpr auto names_of<HutBehavior> = name_list("Normal", "Nothing", "Frighten");

struct UnitClass : Named {
  /// In whole moves.
  int min_speed = 1;
  int hp_loss_pct = 0;
  int non_native_def_pct = 100;
  HutBehavior hut_behavior = HutBehavior::normal;
  Flags<UnitClassFlag> flags;
};

struct VeteranLevel {
  std::string name;
  int power_pct = 100;
  /// In move fragments.
  int move_bonus = 0;
  int raise_chance = 0;
  int work_raise_chance = 0;
};

enum class CombatBonusKind : std::uint8_t {
  defense_multiplier,
  defense_divider,
  firepower_1,
  defense_multiplier_pct,
  defense_divider_pct,
  city_defense_pct
};
template <>
inline constexpr auto names_of<CombatBonusKind> =
    name_list("DefenseMultiplier", "DefenseDivider", "Firepower1", "DefenseMultiplierPct",
              "DefenseDividerPct", "CityDefensePct");

/// A bonus that applies against opponents whose type has the flag.
struct CombatBonus {
  UnitFlag flag{};
  CombatBonusKind kind{};
  int value = 0;
};

struct UnitType : Named {
  UnitClassId unit_class;
  /// Empty for "Never".
  TechId tech_req = tech_none;
  BuildingId building_req;
  GovernmentId government_req;
  /// Whatever else a city needs to build it.
  Condition reqs;
  UnitTypeId obsolete_by;
  UnitTypeId convert_to;
  int convert_time = 1;

  int build_cost = 0;
  int pop_cost = 0;
  int city_size = 1;
  int city_slots = 0;
  OutputAmounts upkeep;
  int happy_cost = 0;

  int attack = 0;
  int defense = 0;
  int hit_points = 1;
  int firepower = 1;
  int bombard_rate = 0;
  std::vector<CombatBonus> bonuses;
  UnitClassSet targets;

  /// In whole moves, as are `paradrop_moves_needed` and `paradrop_moves_spent`.
  int move_rate = 1;
  int fuel = 0;
  int vision_radius_sq = 2;
  int paradrop_range = 0;
  int paradrop_moves_needed = 0;
  int paradrop_moves_spent = 0;

  int transport_capacity = 0;
  UnitClassSet cargo;
  UnitClassSet embarks;
  UnitClassSet disembarks;

  Flags<UnitFlag> flags;
  Flags<UnitRole> roles;
  /// The type's own levels, or else the ruleset's. Never empty.
  std::vector<VeteranLevel> veteran_levels{VeteranLevel{}};
};

}  // namespace civrules
