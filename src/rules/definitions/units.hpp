#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"
#include "rules/definitions/flags.hpp"

namespace civrules {

/// What a unit does to a hut on a tile that it enters: opens it, leaves it, or scares it away.
enum class HutBehavior : std::uint8_t { normal, nothing, frighten };
template <>
inline constexpr auto names_of<HutBehavior> = name_list("Normal", "Nothing", "Frighten");

/// What a family of unit types has in common, such as Land, Sea or Air.
struct UnitClass : NamedDefinition {
  /// The moves that damage and effects cannot take away, in whole moves.
  int min_speed = 1;
  /// The share of its full hit points that a unit loses each turn away from a city or a base.
  int hp_loss_pct = 0;
  /// Scales its defence on a tile that is not native to it.
  int non_native_def_pct = 100;
  HutBehavior hut_behavior = HutBehavior::normal;
  /// Whether firepower is low when such a unit is attacked across a shore.
  bool is_hard_to_shell = true;
  Flags<UnitClassFlag> flags;
};

struct VeteranLevel {
  std::string name;
  /// Scales attack, defence and work.
  int power_pct = 100;
  /// In move fragments.
  int move_bonus = 0;
  /// The chances of promotion from this level after a fight and after a turn's work, in percent.
  int raise_chance = 0;
  int work_raise_chance = 0;

  bool operator==(const VeteranLevel&) const = default;
};

/// How a `CombatBonus` changes a fight.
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

/// When a unit aboard a transport can defend its tile.
enum class TransportedDefence : std::uint8_t { if_it_can_get_off, never, always };
template <>
inline constexpr auto names_of<TransportedDefence> = name_list("Alight", "Blocked", "Always");

struct UnitType : NamedDefinition {
  UnitClassId unit_class;
  /// Empty for "Never".
  TechId tech_req = tech_none;
  BuildingId building_req;
  GovernmentId government_req;
  /// Whatever else a city needs to build it.
  Condition reqs;
  UnitTypeId obsolete_by;
  UnitTypeId convert_to;
  /// In turns.
  int convert_time = 1;

  /// In shields, before the `shieldbox` setting.
  int build_cost = 0;
  /// The citizens that a city loses by building it.
  int pop_cost = 0;
  /// The size of a city that it founds.
  int city_size = 1;
  /// How many of its home city's Unit_Slots it takes up.
  int city_slots = 0;
  OutputAmounts upkeep;
  /// The citizens that it makes unhappy while in the field, before effects.
  int happy_cost = 0;

  int attack = 0;
  int defense = 0;
  int hit_points = 1;
  int firepower = 1;
  /// The rounds in one bombardment. 0 if it cannot bombard.
  int bombard_rate = 0;
  std::vector<CombatBonus> bonuses;
  /// The Unreachable classes that it can attack all the same.
  UnitClassSet targets;

  /// In whole moves, as are `paradrop_moves_needed` and `paradrop_moves_spent`.
  int move_rate = 1;
  /// The turns that it can last without refuelling. 0 if it needs no fuel.
  int fuel = 0;
  int vision_radius_sq = 2;
  /// The layer that must be watched to see it.
  VisionLayer vision_layer = VisionLayer::main;
  /// In steps.
  int paradrop_range = 0;
  int paradrop_moves_needed = 0;
  int paradrop_moves_spent = 0;
  /// Whether it shields the units on its tile from attackers that cannot reach it.
  bool protects_stack = true;
  /// Whether it wanders by itself at the start of each turn, and takes no orders to move.
  bool moves_at_random = false;
  TransportedDefence transported_defence = TransportedDefence::if_it_can_get_off;

  int transport_capacity = 0;
  /// The classes that it can carry.
  UnitClassSet cargo;
  /// The Unreachable classes of transport that it can board, and leave, outside a city or a base.
  UnitClassSet embarks;
  UnitClassSet disembarks;

  Flags<UnitFlag> flags;
  Flags<UnitRole> roles;
  /// The type's own levels, or else the ruleset's. Never empty.
  std::vector<VeteranLevel> veteran_levels{VeteranLevel{}};
};

/// The type's tech, building and government as rows, with the rest of its `reqs`.
inline Condition prerequisites_of(const UnitType& type) {
  Condition all;
  const auto require = [&](RequirementKind kind, auto id, Range range) {
    all.operands.push_back(Condition::atom(requirement_of(kind, id, range)));
  };
  if (!type.tech_req) {
    all.operands.push_back(Condition::never());
  } else if (type.tech_req != tech_none) {
    require(RequirementKind::tech, type.tech_req, Range::player);
  }
  if (type.building_req) {
    require(RequirementKind::building, type.building_req, Range::city);
  }
  if (type.government_req) {
    require(RequirementKind::government, type.government_req, Range::player);
  }
  all.operands.push_back(type.reqs);
  return all;
}

}  // namespace civrules
