#include <algorithm>

#include <fmt/core.h>

#include "load/declarations.hpp"
#include "load/dialects/later_keys.hpp"
#include "load/steps.hpp"

// Reads the sections that hold a ruleset's global parameters, such as `[civstyle]`.

namespace civrules::load {
namespace {

constexpr IntegerBounds radius_sq{0, 10'000};
constexpr IntegerBounds modest{0, 10'000};
constexpr IntegerBounds signed_modest{-10'000, 10'000};

void append(auto& items, const auto& more) {
  items.insert(items.end(), more.begin(), more.end());
}

void read_about(RulesetLoader& loader, const FieldReader& fields) {
  if (!fields.origin().plugin) {
    fields.read("name", loader.rules.display_name);
    fields.read("description", loader.rules.help);
    fields.read("summary", loader.rules.help);
  }
}

void read_options(RulesetLoader& loader, const FieldReader& fields) {
  append(loader.rules.start.techs, fields.list<TechId>("global_init_techs"));
  append(loader.rules.start.buildings, fields.list<BuildingId>("global_init_buildings"));
}

/// Up to 2.5 these three keys are in `[civstyle]`.
void read_tech_costs(const FieldReader& fields, ResearchRules& research) {
  fields.read("tech_cost_style", research.cost_style);
  fields.read("base_tech_cost", research.base_cost, non_negative);
  // Before 3.2 the base cost is the least cost too.
  if (!dialects_of_key("min_tech_cost").contains(fields.mode().dialect) &&
      fields.has("base_tech_cost")) {
    research.min_cost = research.base_cost;
  }
  read_later_key(fields, "min_tech_cost", research.min_cost, non_negative);
  fields.read("tech_leakage", research.leakage);
}

void read_city_constants(const FieldReader& fields, CityRules& city) {
  fields.read("base_pollution", city.base_pollution);
  fields.read("happy_cost", city.happy_cost, modest);
  fields.read("food_cost", city.food_cost, modest);
  if (std::vector<int> sizes = fields.integers("granary_food_ini", positive); !sizes.empty()) {
    city.granary_food = std::move(sizes);
  }
  fields.read("granary_food_inc", city.granary_food_increment, modest);
  for (const OutputType output : all_outputs) {
    fields.read("min_city_center_" + std::string(name_of(output)), city.min_centre_output[output],
                modest);
  }
  fields.read("init_city_radius_sq", city.radius_sq, city_radius_sq);
  fields.read("gold_upkeep_style", city.gold_upkeep_style);
  read_later_key(fields, "output_granularity", city.output_granularity,
                 IntegerBounds{1, modest.max});
  read_later_key(fields, "homeless_gold_upkeep", city.homeless_gold_upkeep);
  if (city.homeless_gold_upkeep && city.gold_upkeep_style == GoldUpkeepStyle::city) {
    fields.report()
        .error(code::contradiction, fields.span_of("homeless_gold_upkeep"),
               "no city can pay for a unit without a home")
        .hint(R"(set gold_upkeep_style to "Mixed" or "Nation")");
  }
}

void read_game_loss(const FieldReader& fields, CombatRules& combat) {
  constexpr auto styles = name_list("CivilWar", "Barbarians", "Loot");
  for (const Token name : fields.strings("gameloss_style")) {
    const auto style = fields.choice("gameloss_style", name, styles);
    combat.game_loss_brings_civil_war |= style == 0U;
    combat.game_loss_brings_barbarians |= style == 1U;
    combat.game_loss_brings_loot |= style == 2U;
  }
}

void read_first_contact(const FieldReader& fields, DiplomacyRules& diplomacy) {
  constexpr std::string_view key = "initial_diplomatic_state";
  constexpr std::size_t first = index_of(DiplomaticState::war);
  const auto states = std::span(names_of<DiplomaticState>)
                          .subspan(first, index_of(DiplomaticState::alliance) - first);
  const auto name = knows_key(fields, key) ? fields.string(key) : std::nullopt;
  if (const auto position = name ? fields.choice(key, *name, states) : std::nullopt) {
    diplomacy.first_contact_state = static_cast<DiplomaticState>(first + *position);
  }
}

void read_civstyle(RulesetLoader& loader, const FieldReader& fields) {
  Ruleset& rules = loader.rules;
  read_city_constants(fields, rules.city);
  fields.read("init_vis_radius_sq", rules.start.vision_radius_sq, radius_sq);
  fields.read("base_bribe_cost", rules.covert.base_bribe_cost, non_negative);
  fields.read("paradrop_to_transport", rules.movement.paradrop_to_transport);

  CombatRules& combat = rules.combat;
  fields.read("ransom_gold", combat.ransom_gold, non_negative);
  fields.read("upgrade_veteran_loss", combat.upgrade_veteran_loss, modest);
  fields.read("autoupgrade_veteran_loss", combat.autoupgrade_veteran_loss, modest);
  fields.read("pillage_select", combat.pillage_select);
  fields.read("civil_war_enabled", combat.civil_war);
  read_later_key(fields, "civil_war_bonus_celebrating", combat.civil_war_bonus_celebrating,
                 signed_modest);
  read_later_key(fields, "civil_war_bonus_unhappy", combat.civil_war_bonus_unhappy, signed_modest);
  read_game_loss(fields, combat);
  read_first_contact(fields, rules.diplomacy);

  ResearchRules& research = rules.research;
  fields.read("tech_steal_allow_holes", research.steal_allows_holes);
  fields.read("tech_trade_allow_holes", research.trade_allows_holes);
  fields.read("tech_trade_loss_allow_holes", research.trade_loss_allows_holes);
  fields.read("tech_parasite_allow_holes", research.parasite_allows_holes);
  fields.read("tech_loss_allow_holes", research.loss_allows_holes);
  if (fields.mode().is_up_to(Dialect::v2_5)) {
    read_tech_costs(fields, research);
  }
}

void read_illness(RulesetLoader& loader, const FieldReader& fields) {
  IllnessRules& illness = loader.rules.illness;
  fields.read("illness_on", illness.on);
  fields.read("illness_base_factor", illness.base_factor, modest);
  fields.read("illness_min_size", illness.min_size, modest);
  fields.read("illness_trade_infection", illness.trade_infection, modest);
  fields.read("illness_pollution_factor", illness.pollution_factor, modest);
}

void read_incite_cost(RulesetLoader& loader, const FieldReader& fields) {
  CovertRules& covert = loader.rules.covert;
  fields.read("base_incite_cost", covert.base_incite_cost, non_negative);
  fields.read("improvement_factor", covert.incite_building_factor, modest);
  fields.read("unit_factor", covert.incite_unit_factor, modest);
  fields.read("total_factor", covert.incite_total_factor, modest);
}

void read_unit_options(RulesetLoader& loader, const FieldReader& fields) {
  fields.read("slow_invasions", loader.rules.movement.slow_invasions);
}

void read_combat_rules(RulesetLoader& loader, const FieldReader& fields) {
  fields.read("tired_attack", loader.rules.combat.tired_attack);
  fields.read("only_killing_makes_veteran", loader.rules.combat.only_killing_makes_veteran);
}

void read_borders(RulesetLoader& loader, const FieldReader& fields) {
  BorderRules& borders = loader.rules.borders;
  fields.read("radius_sq_city", borders.city_radius_sq, radius_sq);
  fields.read("size_effect", borders.size_effect, percentage);
  fields.read("radius_sq_city_permanent", borders.permanent_radius_sq, {-100, radius_sq.max});
}

void read_research(RulesetLoader& loader, const FieldReader& fields) {
  ResearchRules& research = loader.rules.research;
  read_tech_costs(fields, research);
  fields.read("tech_upkeep_style", research.upkeep_style);
  fields.read("tech_upkeep_divider", research.upkeep_divider, positive);
  fields.read("free_tech_method", research.free_tech_method);
  if (fields.mode().is({Dialect::v3_0}) && research.cost_style == TechCostStyle::civ_1_2 &&
      research.free_tech_method == FreeTechMethod::cheapest) {
    fields.report()
        .error(code::contradiction, fields.span_of("free_tech_method"),
               "no tech is the cheapest when all cost the same, as in the style \"Civ I|II\"")
        .also(fields.span_of("tech_cost_style"), "the style is set here");
  }
}

void read_wonder_visibility(RulesetLoader& loader, const FieldReader& fields) {
  if (!fields.mode().stock || fields.mode().is(dialects::since(Dialect::v3_1))) {
    fields.read("small_wonders", loader.rules.diplomacy.small_wonder_visibility);
  }
}

void read_culture(RulesetLoader& loader, const FieldReader& fields) {
  fields.read("victory_min_points", loader.rules.culture.victory_min_points, any_number);
  fields.read("victory_lead_pct", loader.rules.culture.victory_lead_pct, non_negative);
  fields.read("migration_pml", loader.rules.culture.migration_pml);
  read_later_key(fields, "history_interest_pml", loader.rules.culture.history_interest_pml);
}

void read_calendar(RulesetLoader& loader, const FieldReader& fields) {
  CalendarRules& calendar = loader.rules.calendar;
  fields.read("start_year", calendar.start_year);
  fields.read("skip_year_0", calendar.skip_year_0);
  fields.read("fragments", calendar.fragments, {0, 366});
  fields.read("positive_label", calendar.positive_label);
  fields.read("negative_label", calendar.negative_label);
  for (int i = std::ssize(calendar.fragment_names); i < calendar.fragments; ++i) {
    calendar.fragment_names.push_back(std::to_string(i + 1));
  }
  calendar.fragment_names.resize(static_cast<std::size_t>(calendar.fragments));
  for (std::size_t i = 0; i < calendar.fragment_names.size(); ++i) {
    fields.read(fmt::format("fragment_name{}", i), calendar.fragment_names[i]);
  }
}

void read_trade(RulesetLoader& loader, const FieldReader& fields) {
  TradeRules& trade = loader.rules.trade;
  for (const FieldReader& row : fields.rows("settings")) {
    const auto name = row.required_string("type");
    if (const auto kind =
            name ? row.choice("type", *name, names_of<TradeRouteKind>) : std::nullopt) {
      TradeRouteRules& route = trade.routes[static_cast<TradeRouteKind>(*kind)];
      row.read("pct", route.pct, modest);
      row.read("cancelling", route.cancelling);
      route.bonus = fields.mode().is_up_to(Dialect::v2_5) ? TradeRouteBonus::both : route.bonus;
      row.read("bonus", route.bonus);
    }
  }
  read_later_key(fields, "min_trade_route_val", trade.min_route_value, signed_modest);
  read_later_key(fields, "reveal_trade_partner", trade.reveals_partner);
  if (const auto when = fields.string("goods_selection")) {
    trade.goods_chosen_on_arrival =
        fields.choice("goods_selection", *when, name_list("Leaving", "Arrival")) == 1U;
  }
}

void read_city_parameters(RulesetLoader& loader, const FieldReader& fields) {
  CityRules& city = loader.rules.city;
  fields.read("add_to_size_limit", city.add_to_size_limit, non_negative);
  fields.read("celebrate_size_limit", city.celebrate_size_limit, non_negative);
  fields.read("angry_citizens", city.angry_citizens);
  fields.read("vision_reveal_tiles", city.vision_reveals_tiles);
  fields.read("changable_tax", city.changeable_tax);
  fields.read("changeable_budget", city.changeable_tax);
  fields.read("forced_science", city.forced_science, percentage);
  fields.read("forced_luxury", city.forced_luxury, percentage);
  fields.read("forced_gold", city.forced_gold, percentage);
  if (city.forced_science + city.forced_luxury + city.forced_gold != 100) {
    fields.report().error(code::bad_value, fields.span(),
                          "forced_science, forced_luxury and forced_gold must add up to 100");
  }
}

void read_citizens(RulesetLoader& loader, const FieldReader& fields) {
  CitizenRules& citizens = loader.rules.citizens;
  fields.read("nationality", citizens.nationality);
  fields.read("convert_speed", citizens.convert_speed, {0, 1000});
  fields.read("partisans_pct", citizens.partisans_pct, percentage);
  fields.read("conquest_convert_pct", citizens.conquest_convert_pct, percentage);
  read_later_key(fields, "ubuilder_nationality", citizens.units_take_builder_nationality);
}

void read_missing_upkeep(RulesetLoader& loader, const FieldReader& fields) {
  for (const OutputType output : {OutputType::food, OutputType::shield, OutputType::gold}) {
    MissingUpkeep& rule = loader.rules.city.missing_upkeep[output];
    const std::string name(name_of(output));
    rule.protected_flags |=
        read_flags<UnitFlag>(loader, fields, RequirementValueKind::unit_flag, name + "_protected");
    for (const Token action : fields.strings(name + "_unit_act")) {
      if (const ActionId id(
              declare_and_look_up(loader, RequirementValueKind::action, action, fields.origin()));
          id) {
        rule.actions.push_back(id);
      }
    }
    fields.read(name + "_wipe", rule.wipe);
  }
}

void read_terrain_parameters(RulesetLoader& loader, const FieldReader& fields) {
  constexpr IntegerBounds share{0, 101};
  LandscapeRules& land = loader.rules.landscape;
  const std::string unit = fields.mode().is({Dialect::v2_1}) ? "_pct" : "";
  fields.read("ocean_reclaim_requirement" + unit, land.ocean_reclaim_requirement, share);
  fields.read("land_channel_requirement" + unit, land.land_channel_requirement, share);
  fields.read("thaw_requirement", land.thaw_requirement, share);
  fields.read("freeze_requirement", land.freeze_requirement, share);
  fields.read("lake_max_size", land.lake_max_size, non_negative);
  fields.read("ocean_resources", land.ocean_resources);
  fields.read("min_start_native_area", loader.rules.start.min_native_area);

  MovementRules& movement = loader.rules.movement;
  fields.read("move_fragments", movement.fragments, {1, modest.max});
  fields.read("igter_cost", movement.igter_cost, modest);
  fields.read("pythagorean_diagonal", movement.pythagorean_diagonal);
}

struct ParameterSection {
  RulesetPart part;
  std::string_view section;
  void (*read)(RulesetLoader&, const FieldReader&);
};

constexpr auto parameter_sections = std::to_array<ParameterSection>({
    {RulesetPart::game, "about", read_about},
    {RulesetPart::game, "options", read_options},
    {RulesetPart::game, "civstyle", read_civstyle},
    {RulesetPart::game, "illness", read_illness},
    {RulesetPart::game, "incite_cost", read_incite_cost},
    {RulesetPart::game, "global_unit_options", read_unit_options},
    {RulesetPart::game, "combat_rules", read_combat_rules},
    {RulesetPart::game, "borders", read_borders},
    {RulesetPart::game, "research", read_research},
    {RulesetPart::game, "culture", read_culture},
    {RulesetPart::game, "wonder_visibility", read_wonder_visibility},
    {RulesetPart::game, "calendar", read_calendar},
    {RulesetPart::game, "trade", read_trade},
    {RulesetPart::cities, "parameters", read_city_parameters},
    {RulesetPart::cities, "citizen", read_citizens},
    {RulesetPart::cities, "missing_unit_upkeep", read_missing_upkeep},
    {RulesetPart::terrain, "parameters", read_terrain_parameters},
});

}  // namespace

void read_parameters(RulesetLoader& loader) {
  for (const ParameterSection& section : parameter_sections) {
    for (const FieldReader& fields : loader.named_sections(section.part, section.section)) {
      section.read(loader, fields);
    }
  }
}

}  // namespace civrules::load
