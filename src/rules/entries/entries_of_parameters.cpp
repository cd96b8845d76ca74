#include <fmt/core.h>

#include "rules/entries/rule_entries.hpp"

namespace civrules {
namespace {

void write_options(const Ruleset& rules, RuleEntryWriter& out) {
  out.set("global_init_techs", rules.start.techs);
  out.set("global_init_buildings", rules.start.buildings);
}

void write_civstyle(const Ruleset& rules, RuleEntryWriter& out) {
  out.list("granary_food_ini", rules.city.granary_food);
  out.outputs("min_city_center_", "", rules.city.min_centre_output);
  out("base_pollution", rules.city.base_pollution);
  out("happy_cost", rules.city.happy_cost);
  out("food_cost", rules.city.food_cost);
  out("granary_food_inc", rules.city.granary_food_increment);
  out("init_city_radius_sq", rules.city.radius_sq);
  out("gold_upkeep_style", rules.city.gold_upkeep_style);
  out("output_granularity", rules.city.output_granularity);
  out("homeless_gold_upkeep", rules.city.homeless_gold_upkeep);
  out("init_vis_radius_sq", rules.start.vision_radius_sq);
  out("base_bribe_cost", rules.covert.base_bribe_cost);
  out("paradrop_to_transport", rules.movement.paradrop_to_transport);
  out("ransom_gold", rules.combat.ransom_gold);
  out("upgrade_veteran_loss", rules.combat.upgrade_veteran_loss);
  out("autoupgrade_veteran_loss", rules.combat.autoupgrade_veteran_loss);
  out("pillage_select", rules.combat.pillage_select);
  out("civil_war_enabled", rules.combat.civil_war);
  out("civil_war_bonus_celebrating", rules.combat.civil_war_bonus_celebrating);
  out("civil_war_bonus_unhappy", rules.combat.civil_war_bonus_unhappy);
  out("initial_diplomatic_state", rules.diplomacy.first_contact_state);
  out("tech_steal_allow_holes", rules.research.steal_allows_holes);
  out("tech_trade_allow_holes", rules.research.trade_allows_holes);
  out("tech_trade_loss_allow_holes", rules.research.trade_loss_allows_holes);
  out("tech_parasite_allow_holes", rules.research.parasite_allows_holes);
  out("tech_loss_allow_holes", rules.research.loss_allows_holes);
  out("airlift_from_always_enabled", rules.action_rules.airlifts_from_any_city);
  out("airlift_to_always_enabled", rules.action_rules.airlifts_to_any_city);
  std::vector<std::string_view> on_loss;
  for (const auto& [is_on, name] : {std::pair(rules.combat.game_loss_brings_civil_war, "CivilWar"),
                                    {rules.combat.game_loss_brings_barbarians, "Barbarians"},
                                    {rules.combat.game_loss_brings_loot, "Loot"}}) {
    if (is_on) {
      on_loss.emplace_back(name);
    }
  }
  out.set("gameloss_style", on_loss);
}

void write_illness(const Ruleset& rules, RuleEntryWriter& out) {
  out("illness_on", rules.illness.on);
  out("illness_base_factor", rules.illness.base_factor);
  out("illness_min_size", rules.illness.min_size);
  out("illness_trade_infection", rules.illness.trade_infection);
  out("illness_pollution_factor", rules.illness.pollution_factor);
}

void write_incite_cost(const Ruleset& rules, RuleEntryWriter& out) {
  out("base_incite_cost", rules.covert.base_incite_cost);
  out("improvement_factor", rules.covert.incite_building_factor);
  out("unit_factor", rules.covert.incite_unit_factor);
  out("total_factor", rules.covert.incite_total_factor);
}

/// From 3.1 this follows from an effect.
void write_unit_options(const Ruleset& rules, RuleEntryWriter& out) {
  if (rules.dialect <= Dialect::v3_0) {
    out("slow_invasions", rules.movement.slow_invasions);
  }
}

void write_combat_rules(const Ruleset& rules, RuleEntryWriter& out) {
  out("tired_attack", rules.combat.tired_attack);
  out("only_killing_makes_veteran", rules.combat.only_killing_makes_veteran);
  out("only_real_fight_makes_veteran", rules.combat.only_real_fight_makes_veteran);
  out("combat_odds_scaled_veterancy", rules.combat.odds_scale_promotion);
  out("damage_reduces_bombard_rate", rules.combat.damage_reduces_bombard_rate);
  out("low_firepower_badwallattacker", rules.combat.low_firepower_against_walls);
  out("low_firepower_pearl_harbour", rules.combat.low_firepower_in_port);
  out("low_firepower_combat_bonus", rules.combat.low_firepower_by_bonus);
  out("low_firepower_nonnat_bombard", rules.combat.low_firepower_across_shore);
  out("nuke_pop_loss_pct", rules.combat.nuke_population_loss_pct);
  out("nuke_defender_survival_chance_pct", rules.combat.nuke_survival_pct);
}

void write_borders(const Ruleset& rules, RuleEntryWriter& out) {
  out("radius_sq_city", rules.borders.city_radius_sq);
  out("size_effect", rules.borders.size_effect);
  out("radius_sq_city_permanent", rules.borders.permanent_radius_sq);
}

void write_research(const Ruleset& rules, RuleEntryWriter& out) {
  out("tech_cost_style", rules.research.cost_style);
  out("base_tech_cost", rules.research.base_cost);
  out("tech_leakage", rules.research.leakage);
  out("tech_upkeep_style", rules.research.upkeep_style);
  out("tech_upkeep_divider", rules.research.upkeep_divider);
  out("free_tech_method", rules.research.free_tech_method);
  if (rules.research.min_cost != rules.research.base_cost) {
    out("min_tech_cost", rules.research.min_cost);
  }
}

void write_culture(const Ruleset& rules, RuleEntryWriter& out) {
  out("victory_min_points", rules.culture.victory_min_points);
  out("victory_lead_pct", rules.culture.victory_lead_pct);
  out("migration_pml", rules.culture.migration_pml);
  out("history_interest_pml", rules.culture.history_interest_pml);
}

void write_wonder_visibility(const Ruleset& rules, RuleEntryWriter& out) {
  out("small_wonders", rules.diplomacy.small_wonder_visibility);
}

void write_calendar(const Ruleset& rules, RuleEntryWriter& out) {
  out("start_year", rules.calendar.start_year);
  out("skip_year_0", rules.calendar.skip_year_0);
  out("fragments", rules.calendar.fragments);
  out("positive_label", rules.calendar.positive_label);
  out("negative_label", rules.calendar.negative_label);
  out.list("fragment_names", rules.calendar.fragment_names);
}

void write_trade(const Ruleset& rules, RuleEntryWriter& out) {
  out("min_trade_route_val", rules.trade.min_route_value);
  out("reveal_trade_partner", rules.trade.reveals_partner);
  out("goods_selection",
      std::string_view(rules.trade.goods_chosen_on_arrival ? "Arrival" : "Leaving"));
  for (const TradeRouteKind kind : values_of<TradeRouteKind>()) {
    const TradeRouteRules& route = rules.trade.routes[kind];
    out(fmt::format("settings.{}.pct", name_of(kind)), route.pct);
    out(fmt::format("settings.{}.cancelling", name_of(kind)), route.cancelling);
    out(fmt::format("settings.{}.bonus", name_of(kind)), route.bonus);
  }
}

/// Those of cities.ruleset and of terrain.ruleset.
void write_parameters(const Ruleset& rules, RuleEntryWriter& out) {
  out("add_to_size_limit", rules.city.add_to_size_limit);
  out("celebrate_size_limit", rules.city.celebrate_size_limit);
  out("angry_citizens", rules.city.angry_citizens);
  out("vision_reveal_tiles", rules.city.vision_reveals_tiles);
  out("changable_tax", rules.city.changeable_tax);
  out("forced_science", rules.city.forced_science);
  out("forced_luxury", rules.city.forced_luxury);
  out("forced_gold", rules.city.forced_gold);
  out("ocean_reclaim_requirement", rules.landscape.ocean_reclaim_requirement);
  out("land_channel_requirement", rules.landscape.land_channel_requirement);
  out("thaw_requirement", rules.landscape.thaw_requirement);
  out("freeze_requirement", rules.landscape.freeze_requirement);
  out("lake_max_size", rules.landscape.lake_max_size);
  out("ocean_resources", rules.landscape.ocean_resources);
  out("min_start_native_area", rules.start.min_native_area);
  out("move_fragments", rules.movement.fragments);
  out("igter_cost", rules.movement.igter_cost);
  out("pythagorean_diagonal", rules.movement.pythagorean_diagonal);
}

void write_citizen(const Ruleset& rules, RuleEntryWriter& out) {
  out("nationality", rules.citizens.nationality);
  out("convert_speed", rules.citizens.convert_speed);
  out("partisans_pct", rules.citizens.partisans_pct);
  out("conquest_convert_pct", rules.citizens.conquest_convert_pct);
  out("ubuilder_nationality", rules.citizens.units_take_builder_nationality);
}

void write_missing_upkeep(const Ruleset& rules, RuleEntryWriter& out) {
  for (const OutputType output : {OutputType::food, OutputType::shield, OutputType::gold}) {
    const MissingUpkeep& rule = rules.city.missing_upkeep[output];
    const std::string name(name_of(output));
    out.flags(name + "_protected", rule.protected_flags, rules.unit_flags);
    out.list(name + "_unit_act", rule.actions);
    out(name + "_wipe", rule.wipe);
  }
}

void write_actions(const Ruleset& rules, RuleEntryWriter& out) {
  out("poison_empties_food_stock", rules.covert.poison_empties_food_stock);
  out("steal_maps_reveals_all_cities", rules.action_rules.stolen_maps_show_all_cities);
  out.list("escape_city", rules.action_rules.city_escapes);
  out.list("unit_stack_death", rules.action_rules.stack_escapes);
}

void write_auto_attack(const Ruleset& rules, RuleEntryWriter& out) {
  out("if_attacker", rules.action_rules.auto_attacker);
  out.list("attack_actions", rules.action_rules.auto_attacks);
}

void write_veteran_system(const Ruleset& rules, RuleEntryWriter& out) {
  write_veteran_levels(rules.veteran_levels, out);
}

void write_governments(const Ruleset& rules, RuleEntryWriter& out) {
  out("during_revolution", rules.revolution_government);
}

void write_compatibility(const Ruleset& rules, RuleEntryWriter& out) {
  out("default_government", rules.start.government);
}

void write_discovery_settings(const Ruleset& rules, RuleEntryWriter& out) {
  out("days_per_turn", rules.discovery.days_per_turn);
  out("neighbor_distance", rules.discovery.neighbour_distance);
  out("contact_pct", rules.discovery.contact_pct);
  out("contact_share_pct", rules.discovery.contact_share_pct);
  if (rules.discovery.polity) {
    out("polity_property", rules.traits[rules.discovery.polity].name);
  }
}

constexpr auto section_writers =
    std::to_array<std::pair<std::string_view, void (*)(const Ruleset&, RuleEntryWriter&)>>({
        {"options", write_options},
        {"civstyle", write_civstyle},
        {"illness", write_illness},
        {"incite_cost", write_incite_cost},
        {"global_unit_options", write_unit_options},
        {"combat_rules", write_combat_rules},
        {"borders", write_borders},
        {"research", write_research},
        {"culture", write_culture},
        {"wonder_visibility", write_wonder_visibility},
        {"calendar", write_calendar},
        {"trade", write_trade},
        {"parameters", write_parameters},
        {"citizen", write_citizen},
        {"missing_unit_upkeep", write_missing_upkeep},
        {"actions", write_actions},
        {"auto_attack", write_auto_attack},
        {"veteran_system", write_veteran_system},
        {"governments", write_governments},
        {"compatibility", write_compatibility},
        {"discovery_settings", write_discovery_settings},
    });

}  // namespace

std::vector<ParameterSectionEntries> parameter_entries(const Ruleset& rules) {
  std::vector<ParameterSectionEntries> sections;
  for (const auto& [name, write] : section_writers) {
    RuleEntryWriter out(rules);
    write(rules, out);
    sections.push_back({name, out.take()});
  }
  return sections;
}

}  // namespace civrules
