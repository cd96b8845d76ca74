#include <algorithm>

#include <fmt/core.h>

#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

// Translates a ruleset from before 3.0 into the rules of 3.0, where data/dialects.ruleset cannot
// express the difference.

namespace civrules::load {
namespace {

using enum Dialect;
using Kind = RequirementKind;

void rename_flags(const Ruleset& rules, ReadMode mode, UnitType& type) {
  constexpr std::array<std::pair<std::string_view, UnitFlag>, 4> flags{
      {{"Trireme", UnitFlag::coast_strict},
       {"Undisbandable", UnitFlag::evacuate_first},
       {"Marines", UnitFlag::beach_lander},
       {"No_Land_Attack", UnitFlag::only_native_attack}}};
  constexpr std::array<std::pair<std::string_view, UnitRole>, 10> start_roles{
      {{"Cities", UnitRole::cities_start_unit},
       {"Settlers", UnitRole::worker_start_unit},
       {"Explorer", UnitRole::explorer_start_unit},
       {"GameLoss", UnitRole::king_start_unit},
       {"Diplomat", UnitRole::diplomat_start_unit},
       {"Ferryboat", UnitRole::ferry_start_unit},
       {"DefendOk", UnitRole::defend_ok_start_unit},
       {"DefendGood", UnitRole::defend_good_start_unit},
       {"AttackFast", UnitRole::attack_fast_start_unit},
       {"AttackStrong", UnitRole::attack_strong_start_unit}}};
  for (const auto& [old_name, flag] : flags) {
    type.flags.set(flag,
                   type.flags.contains(flag) || rules.unit_flags.is_set(old_name, type.flags));
  }
  for (const auto& [old_name, role] : start_roles) {
    if (mode.is_up_to(v2_5) && rules.unit_roles.is_set(old_name, type.roles)) {
      type.roles.insert(role);
    }
  }
}

/// Before 2.5 these bonuses were built in, and depended on the flags of both units.
void add_combat_bonuses(const Ruleset& rules, UnitType& type) {
  struct ImpliedCombatBonus {
    std::string_view own;
    std::string_view opponent;
    CombatBonusKind kind;
    int value;
  };
  constexpr std::array<ImpliedCombatBonus, 4> bonuses{
      {{"Pikemen", "Horse", CombatBonusKind::defense_multiplier, 1},
       {"AEGIS", "AirUnit", CombatBonusKind::defense_multiplier, 4},
       {"Fighter", "Helicopter", CombatBonusKind::defense_divider, 1},
       {"Fighter", "Helicopter", CombatBonusKind::firepower_1, 1}}};
  for (const ImpliedCombatBonus& bonus : bonuses) {
    const auto opponent = rules.unit_flags.find(bonus.opponent);
    if (opponent && rules.unit_flags.is_set(bonus.own, type.flags)) {
      type.bonuses.push_back({*opponent, bonus.kind, bonus.value});
    }
  }
}

UnitClassSet classes_with(const Ruleset& rules, UnitClassFlag flag) {
  UnitClassSet classes;
  for (const UnitClassId id : rules.unit_classes.ids()) {
    classes.set(id, rules.unit_classes[id].flags.contains(flag));
  }
  return classes;
}

/// 2.1 has no lists of unit classes: which terrain a unit can enter, and what it can carry and
/// attack, is built in.
void fill_class_lists(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  for (const TopicSection& section : loader.sections(SectionTopic::unit_class)) {
    const auto move_type = section.record().string("move_type");
    if (section.id < 0 || !move_type) {
      continue;
    }
    for (const TerrainId id : rules.terrains.ids()) {
      Terrain& terrain = rules.terrains[id];
      terrain.native_to.set(UnitClassId(section.id),
                            *move_type != (terrain.is_water() ? "Land" : "Sea"));
    }
  }
  const UnitClassSet flying = classes_with(rules, UnitClassFlag::unreachable);
  for (const UnitTypeId id : rules.unit_types.ids()) {
    UnitType& type = rules.unit_types[id];
    const auto is = [&](std::string_view flag) {
      return rules.unit_flags.is_set(flag, type.flags);
    };
    type.targets |= is("Fighter") ? flying : UnitClassSet();
    if (type.transport_capacity > 0 && type.cargo.empty()) {
      type.cargo = is("Carrier")           ? flying
                   : is("Missile_Carrier") ? classes_with(rules, UnitClassFlag::missile)
                                           : classes_with(rules, UnitClassFlag::terrain_defense);
    }
  }
}

void adapt_units(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  const ReadMode mode = loader.mode();
  for (const UnitTypeId id : rules.unit_types.ids()) {
    rename_flags(rules, mode, rules.unit_types[id]);
    if (mode.is_up_to(v2_4)) {
      add_combat_bonuses(rules, rules.unit_types[id]);
    }
  }
  if (mode.dialect == v2_1) {
    fill_class_lists(loader);
  }
  if (!mode.is_up_to(v2_4)) {
    return;
  }
  for (const UnitClassId id : rules.unit_classes.ids()) {
    Flags<UnitClassFlag>& flags = rules.unit_classes[id].flags;
    flags.insert(flags.contains(UnitClassFlag::terrain_defense) ? UnitClassFlag::kill_citizen
                                                                : UnitClassFlag::attack_non_native);
  }
}

/// Before 2.5 the bonuses and move costs of roads and rivers were in `[parameters]`.
void read_road_parameters(Ruleset& rules, const FieldReader& parameters, Extra& extra) {
  extra.native_to = classes_with(rules, UnitClassFlag::terrain_defense);
  if (extra.road->flags.contains(RoadFlag::river)) {
    parameters.read("river_defense_bonus", extra.defense_bonus, non_negative);
    parameters.read("river_trade_incr", extra.road->output_constant[OutputType::trade]);
    const int mode = parameters.integer("river_move_mode", {0, 3}).value_or(1);
    extra.road->move_cost = mode == 0 ? -1 : extra.road->move_cost;
    extra.road->move_mode = static_cast<RoadMoveMode>(std::max(mode - 1, 0));
  } else if (extra.road->move_cost == 0) {
    for (const OutputType output : all_outputs) {
      parameters.read(fmt::format("rail_{}_bonus", name_of(output)),
                      extra.road->output_bonus_pct[output]);
    }
  }
}

void imply_penalties(RulesetLoader& loader, const FieldReader& parameters, ExtraId pollutant) {
  for (const OutputType output : all_outputs) {
    const std::string key = fmt::format(
        "{}_{}_penalty", lower_case(loader.rules.extras[pollutant].name), name_of(output));
    if (const auto penalty = parameters.integer(key, percentage)) {
      loader.add_implied_effect(
          EffectType::output_tile_punish_pct, *penalty,
          Condition::all({implied_row(Kind::extra, pollutant, Range::tile),
                          implied_row(Kind::output_type, output, Range::local)}),
          parameters.span_of(key));
    }
  }
}

void adapt_terrain(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  for (const FieldReader& parameters : loader.named_sections(RulesetPart::terrain, "parameters",
                                                             PluginFileScope::file_of_that_name)) {
    for (const ExtraId id : rules.extras.ids()) {
      Extra& extra = rules.extras[id];
      if (extra.road && parameters.mode().is_up_to(v2_4)) {
        read_road_parameters(rules, parameters, extra);
      } else if (extra.causes.intersects({ExtraCause::pollution, ExtraCause::fallout})) {
        imply_penalties(loader, parameters, id);
      }
      extra.flags.set(ExtraFlag::refuel, extra.base || extra.flags.contains(ExtraFlag::refuel));
    }
  }
  loader.define(SectionTopic::terrain, rules.terrains,
                [](const FieldReader& fields, Terrain& terrain) {
                  if (const auto trade = fields.integer("road_trade_incr", percentage)) {
                    terrain.road_output_pct[OutputType::trade] = 100 * *trade;
                  }
                  if (!fields.has("base_time")) {
                    terrain.base_time = 1;
                    terrain.alterations.insert(TerrainAlteration::base);
                  }
                });
}

/// A positive `effect` used to forbid `action`. This adds the negation of its condition to the
/// action's enablers.
void forbid(Ruleset& rules, Action action, const Effect& effect) {
  for (ActionEnabler& enabler : rules.enablers) {
    if (enabler.action == id_of(action) && effect.value > 0) {
      add_to(enabler.target, Condition::negation(Condition::certainly(effect.condition)));
    }
  }
}

void adapt_earlier_effects(RulesetLoader& loader) {
  using enum EffectType;
  Ruleset& rules = loader.rules;
  const ReadMode mode = loader.mode();
  for (const EffectId id : rules.effects.ids()) {
    Effect& effect = rules.effects[id];
    const auto restate_as = [&](EffectType type, int value) {
      loader.add_implied_effect(type, value, effect.condition, effect.span);
    };
    if (effect.type == output_waste_by_distance && !effect.plugin) {
      effect.value = 100 * std::clamp(effect.value, IntegerBounds().min, IntegerBounds().max);
    } else if (effect.type == no_incite || effect.type == unbribable_units) {
      forbid(rules, effect.type == no_incite ? Action::incite_city : Action::bribe_unit, effect);
    } else if (effect.type == empire_size_mod) {
      restate_as(empire_size_base, effect.value);
    } else if (effect.type == revolution_when_unhappy && effect.value > 0) {
      restate_as(revolution_unhappiness, 2);
    } else if (effect.type == capital_city && mode.is_up_to(v2_4)) {
      restate_as(gov_center, effect.value);
    }
  }
  for (const TechId id : rules.techs.ids()) {
    if (mode.is_up_to(v2_5) &&
        rules.tech_flags.is_set("Population_Pollution_Inc", rules.techs[id].flags)) {
      loader.add_implied_effect(pollu_pop_pct_2, 25,
                                Condition::all({implied_row(Kind::tech, id, Range::player)}));
    }
  }
}

/// Before 3.0 one action served both a spy, who may escape, and a diplomat, who is used up.
void split_covert_actions(Ruleset& rules) {
  using enum Action;
  struct CovertActionSplit {
    Action written;
    Action for_diplomats;
    Action for_spies;
  };
  constexpr auto splits = std::to_array<CovertActionSplit>({
      {establish_embassy, establish_embassy_stay, establish_embassy},
      {investigate_city, investigate_city_spend_unit, investigate_city},
      {poison_city, poison_city, poison_city_escape},
      {steal_gold, steal_gold, steal_gold_escape},
      {sabotage_city, sabotage_city, sabotage_city_escape},
      {targeted_sabotage_city, targeted_sabotage_city, targeted_sabotage_city_escape},
      {steal_tech, steal_tech, steal_tech_escape_expected},
      {targeted_steal_tech, targeted_steal_tech, targeted_steal_tech_escape_expected},
      {incite_city, incite_city, incite_city_escape},
      {sabotage_unit, sabotage_unit, sabotage_unit_escape},
  });
  const Requirement is_spy = requirement_of(Kind::unit_flag, UnitFlag::spy, Range::local);
  for (const ActionEnablerId id : rules.enablers.ids()) {
    ActionEnabler& enabler = rules.enablers[id];
    const auto* split = std::ranges::find_if(
        splits, [&](auto& one) { return id_of(one.written) == enabler.action; });
    if (split == splits.end() || enabler.plugin) {
      continue;
    }
    const auto rows = literals(enabler.actor);
    const auto stated = std::ranges::find(rows, is_spy, &ConditionLiteral::requirement);
    const bool for_spies = stated != rows.end() && stated->present;
    enabler.action = id_of(for_spies ? split->for_spies : split->for_diplomats);
    if (stated == rows.end()) {
      ActionEnabler copy{
          "", enabler.span, {}, id_of(split->for_spies), enabler.actor, enabler.target};
      add_to(copy.actor, Condition::atom(is_spy, enabler.span));
      add_to(enabler.actor, Condition::negation(Condition::atom(is_spy, enabler.span)));
      rules.enablers.add(std::move(copy));
    }
  }
}

/// Before 2.6 all foreign trade routes had the same rules, whatever the diplomatic state.
void spread_foreign_routes(TradeRules& trade) {
  for (std::size_t kind = index_of(TradeRouteKind::ally); kind < count_of<TradeRouteKind>; ++kind) {
    trade.routes.values[kind] =
        trade.routes.values[index_of(TradeRouteKind::international) + kind % 2];
  }
}

/// Reads the keys that later became server settings.
void read_old_settings(RulesetLoader& loader) {
  Settings& settings = loader.rules.settings;
  for (const FieldReader& fields : loader.named_sections(RulesetPart::game, "civstyle")) {
    if (const auto distance =
            fields.integer("min_dist_bw_cities", {1, info_of(Setting::citymindist).max})) {
      settings.set(Setting::citymindist, *distance);
    }
  }
  for (const FieldReader& fields : loader.named_sections(RulesetPart::game, "combat_rules")) {
    if (const auto on = fields.boolean("killstack")) {
      settings.set(Setting::killstack, *on ? 1 : 0);
    }
  }
}

}  // namespace

void adapt_earlier_dialect(RulesetLoader& loader) {
  if (!loader.mode().is_up_to(v2_6)) {
    return;
  }
  adapt_units(loader);
  adapt_earlier_effects(loader);
  split_covert_actions(loader.rules);
  if (loader.mode().is_up_to(v2_5)) {
    adapt_terrain(loader);
    spread_foreign_routes(loader.rules.trade);
    read_old_settings(loader);
  }
}

}  // namespace civrules::load
