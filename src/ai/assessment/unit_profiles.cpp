#include "ai/assessment/unit_profiles.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

bool is_native_to(const Ruleset& rules, UnitClassId unit_class, TerrainClass terrain_class) {
  return std::ranges::any_of(rules.terrains, [&](const Terrain& terrain) {
    return terrain.terrain_class == terrain_class && terrain.native_to.contains(unit_class);
  });
}

bool is_ferry(const Ruleset& rules, const UnitType& type) {
  const auto walks = [&](UnitClassId cargo) {
    return rules.unit_classes[cargo].flags.contains(UnitClassFlag::can_occupy_city) &&
           !is_native_to(rules, cargo, TerrainClass::oceanic);
  };
  return type.transport_capacity > 0 &&
         is_native_to(rules, type.unit_class, TerrainClass::oceanic) &&
         (type.roles.contains(UnitRole::ferryboat) || std::ranges::any_of(type.cargo, walks));
}

bool is_soldier(const Ruleset& rules, const UnitType& type) {
  const UnitClass& unit_class = rules.unit_classes[type.unit_class];
  return !type.flags.contains(UnitFlag::non_mil) && type.fuel == 0 && unit_class.hp_loss_pct == 0 &&
         unit_class.flags.contains(UnitClassFlag::can_occupy_city) &&
         is_native_to(rules, type.unit_class, TerrainClass::land);
}

/// Whether each of the type's ways to attack uses it up.
bool is_spent_by_attack(const Ruleset& rules, const RulesetTables& tables, UnitTypeId type) {
  const bool is_missile = rules.class_of(type).flags.contains(UnitClassFlag::missile);
  return std::ranges::none_of(tables.variants[Action::attack], [&](ActionId id) {
    const ActionType& action = rules.actions[id];
    return tables.unit_types[type].may_do_exactly[id.index()] && !action.spends_actor &&
           !(action.spends_missiles && is_missile);
  });
}

/// For a type that can attack, but is no soldier.
UnitCategory attacker_category(const Ruleset& rules, const RulesetTables& tables, UnitTypeId id) {
  const UnitType& type = rules.unit_types[id];
  const BitSet<Action> may_do = tables.unit_types[id].may_do;
  if (may_do.contains(Action::explode_nuclear) ||
      (may_do.contains(Action::attack) && is_spent_by_attack(rules, tables, id))) {
    return UnitCategory::missile;
  }
  if (!is_native_to(rules, type.unit_class, TerrainClass::land)) {
    return UnitCategory::warship;
  }
  return type.fuel > 0 || rules.class_of(id).hp_loss_pct > 0 ? UnitCategory::aircraft
                                                             : UnitCategory::other;
}

UnitCategory category_of(const Ruleset& rules, const RulesetTables& tables, UnitTypeId id) {
  const UnitType& type = rules.unit_types[id];
  const BitSet<Action> may_do = tables.unit_types[id].may_do;
  if (type.flags.contains(UnitFlag::game_loss) || type.roles.contains(UnitRole::barbarian_leader)) {
    return UnitCategory::leader;
  }
  if (may_do.contains(Action::found_city)) {
    return UnitCategory::founder;
  }
  if (type.flags.contains(UnitFlag::settlers) && type.attack == 0) {
    return UnitCategory::worker;
  }
  if (is_ferry(rules, type)) {
    return UnitCategory::ferry;
  }
  if (is_soldier(rules, type)) {
    return UnitCategory::soldier;
  }
  if (type.roles.contains(UnitRole::explorer) && type.fuel == 0) {
    return UnitCategory::scout;
  }
  if (type.flags.contains(UnitFlag::diplomat)) {
    return UnitCategory::agent;
  }
  if (may_do.intersects({Action::establish_trade_route, Action::help_wonder})) {
    return UnitCategory::caravan;
  }
  return type.attack > 0 || may_do.contains(Action::explode_nuclear)
             ? attacker_category(rules, tables, id)
             : UnitCategory::other;
}

bool only_wounds(const Ruleset& rules, const RulesetTables& tables, UnitTypeId type) {
  const RulesetTables::UnitTypeFacts& facts = tables.unit_types[type];
  const auto is_bombardment = [&](ActionId id) {
    return rules.actions[id].result == ActionResult::bombard && !rules.actions[id].is_lethal &&
           facts.may_do_exactly[id.index()];
  };
  const auto is_ruled_out = [&](ActionId attack) {
    return !facts.may_do_exactly[attack.index()] ||
           std::ranges::any_of(rules.actions[attack].blocked_by, is_bombardment);
  };
  return rules.unit_types[type].bombard_rate > 0 &&
         std::ranges::any_of(tables.variants[Action::bombard], is_bombardment) &&
         std::ranges::all_of(tables.variants[Action::attack], is_ruled_out);
}

double mobility_of(const Ruleset& rules, UnitClassId unit_class) {
  double kinds = 0;
  double open = 0;
  for (const Terrain& terrain : rules.terrains) {
    if (!terrain.is_water() && !terrain.native_to.empty()) {
      ++kinds;
      open += terrain.native_to.contains(unit_class) ? 1 : 0;
    }
  }
  return open / std::max(1.0, kinds);
}

}  // namespace

UnitProfile profile_of(const Ruleset& rules, const RulesetTables& tables, UnitTypeId type) {
  const UnitType& its = rules.unit_types[type];
  const double stamina = static_cast<double>(its.hit_points) * its.firepower;
  return {category_of(rules, tables, type),
          its.attack * stamina,
          its.defense * stamina,
          tables.unit_types[type].may_do.contains(Action::explode_nuclear),
          only_wounds(rules, tables, type),
          mobility_of(rules, its.unit_class)};
}

}  // namespace civrules::ai
