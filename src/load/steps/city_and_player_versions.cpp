#include <algorithm>

#include "load/steps.hpp"

// How the rules of cities, players and the map differ between versions. What a version built in
// becomes an effect where a later version has one, and otherwise a named field of the Ruleset.

namespace civrules::load {
namespace {

bool is_from(const Ruleset& rules, Dialect first) {
  return dialects::mainline(first).contains(rules.dialect);
}

/// A plugin may use an effect that is newer than its ruleset. That effect then replaces what the
/// ruleset's version built in.
bool writes_effect(const Ruleset& rules, EffectType type) {
  return std::ranges::count(rules.effects, type, &Effect::type) > 0;
}

/// Up to 3.1 Growth_Food also applies when a city shrinks.
void imply_shrink_food(Ruleset& rules) {
  for (const EffectId id : rules.effects.ids()) {
    if (const Effect& growth = rules.effects[id]; growth.type == EffectType::growth_food) {
      rules.effects.add({.span = growth.span,
                         .type = EffectType::shrink_food,
                         .value = growth.value,
                         .multiplier = growth.multiplier,
                         .condition = growth.condition});
    }
  }
}

void restate_building_flags(Ruleset& rules) {
  for (const BuildingId id : rules.buildings.ids()) {
    Building& building = rules.buildings[id];
    if (building.flags.contains(BuildingFlag::gold)) {
      building.conversion = ShieldConversion::gold;
    } else if (building.genus == BuildingGenus::convert) {
      building.conversion = rules.building_flags.is_set("Infra", building.flags)
                                ? ShieldConversion::infrastructure
                                : ShieldConversion::nothing;
    }
  }
}

void restate_map_flags(Ruleset& rules) {
  constexpr int range_of_flag = 3;
  for (const ExtraId id : rules.extras.ids()) {
    Extra& extra = rules.extras[id];
    const bool has_flag = (extra.base && extra.base->flags.contains(BaseFlag::no_aggressive)) ||
                          (rules.dialect > Dialect::v3_0 &&
                           rules.extra_flags.is_set(name_of(BaseFlag::no_aggressive), extra.flags));
    if (has_flag && extra.no_aggression_range < 0) {
      extra.no_aggression_range = range_of_flag;
    }
  }
  for (const TerrainId id : rules.terrains.ids()) {
    Terrain& terrain = rules.terrains[id];
    terrain.open_borders =
        is_from(rules, Dialect::v3_2) && rules.terrain_flags.is_set("EnterBorders", terrain.flags);
  }
}

}  // namespace

void set_city_and_player_defaults(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  const bool from_3_1 = dialects::since(Dialect::v3_1).contains(rules.dialect);
  const bool from_3_2 = is_from(rules, Dialect::v3_2);
  rules.is_complete = rules.dialect >= Dialect::v3_0;

  rules.city.ranks_capitals = from_3_1;
  rules.city.rechecks_workable_tiles = from_3_1;
  rules.city.celebration_spares_tile_penalty = !from_3_2;
  rules.city.output_never_negative = from_3_2;
  rules.city.flat_bonus_only_lowers = rules.dialect == Dialect::v3_2;
  rules.city.upkeep_sees_unit_type = from_3_2;
  rules.citizens.units_take_builder_nationality = !from_3_2;
  rules.research.caravan_bulbs_are_free = from_3_2;
  rules.revolution = {.waits_for_turn_end = from_3_2, .quickens_by_player_count = from_3_2};
  rules.trade.reveals_partner = !from_3_2;
  rules.trade.bonus_sees_unit_type = from_3_2;
  rules.borders.water_sources_claim_bays = !from_3_2;
  rules.borders.centres_always_claimed = from_3_1;

  // From 3.1 a clause exists only if it has a section.
  for (const TreatyClauseKind kind : values_of<TreatyClauseKind>()) {
    if (!from_3_1 && kind != TreatyClauseKind::shared_tiles) {
      rules.diplomacy.clauses[kind].emplace();
    }
  }
}

void restate_cities_and_players(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  const bool from_3_3 = is_from(rules, Dialect::v3_3);
  if (!is_from(rules, Dialect::v3_2) && !writes_effect(rules, EffectType::shrink_food)) {
    imply_shrink_food(rules);
  }
  if (!from_3_3 && rules.research.leakage != TechLeakage::none &&
      !writes_effect(rules, EffectType::tech_leakage)) {
    loader.add_implied_effect(EffectType::tech_leakage, 1);
  }
  if (from_3_3 || writes_effect(rules, EffectType::civil_war_city_bonus)) {
    rules.combat.civil_war_bonus_celebrating = rules.combat.civil_war_bonus_unhappy = 0;
  }
  rules.borders.claims_by_effect = from_3_3 || writes_effect(rules, EffectType::tile_claimable);
  rules.city.upkeep_in_percent = writes_effect(rules, EffectType::upkeep_pct);
  restate_building_flags(rules);
  restate_map_flags(rules);
  if (is_from(rules, Dialect::v3_2)) {
    rules.combat.advanced_barbarian_boat = rules.unit_roles.find("BarbarianBoatTech");
  }
}

}  // namespace civrules::load
