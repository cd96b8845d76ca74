#include "author/lsp/key_values.hpp"

#include <algorithm>

#include "load/checks/ignored_keys.hpp"
#include "rules/ruleset.hpp"

namespace civrules::author::lsp {
namespace {

using Named = RequirementValueKind;
using Other = OtherValueKind;

/// Each list is separated by spaces, and a `*` at either end of a name is a wildcard.
struct KeyValuesRow {
  std::string_view sections;
  std::string_view keys;
  KeyValues values;
};

constexpr std::string_view outcome_holders = "effect_* outcome_* option_*";

/// The first row that fits counts.
constexpr auto key_values_rows = std::to_array<KeyValuesRow>({
    {"*", "*condition", Other::condition},
    {"*", "*.present *.negated *.survives *.quiet", Other::boolean},

    {"advance_*", "req1 req2 root_req", {Named::tech, "Never"}},
    {"advance_*", "flags", Named::tech_flag},
    {"advance_*", "class", Other::tech_class},
    {"building_*", "genus", names_of<BuildingGenus>},
    {"building_*", "flags", Named::building_flag},
    {"government_*", "ai_better", Named::government},
    {"governments", "during_revolution when_anarchy", Named::government},

    {"unit_*", "class cargo targets embarks disembarks", Named::unit_class},
    {"unit_*", "tech_req", {Named::tech, "Never"}},
    {"unit_*", "impr_req", {Named::building, "None"}},
    {"unit_*", "gov_req", {Named::government, "None"}},
    {"unit_*", "obsolete_by convert_to", {Named::unit_type, "None"}},
    {"unit_*", "flags bonuses.flag", Named::unit_flag},
    {"unit_*", "roles", Other::role},
    {"unit_*", "bonuses.type", names_of<CombatBonusKind>},
    {"unit_*", "vision_layer", names_of<VisionLayer>},
    {"unit_*", "tp_defense", names_of<TransportedDefence>},
    {"unitclass_*", "flags", Named::unit_class_flag},
    {"unitclass_*", "hut_behavior", names_of<HutBehavior>},

    {"terrain_*", "class", names_of<TerrainClass>},
    {"terrain_*", "resources", Other::resource},
    {"terrain_*", "*_result", {Named::terrain, "no yes"}},
    {"terrain_*", "animal", {Named::unit_type, "None"}},
    {"terrain_*", "flags", Named::terrain_flag},
    {"terrain_* extra_*", "native_to", Named::unit_class},
    {"terrain_* extra_* road_* base_* resource_* discovery_cell_*",
     "extra extra_settings.extra conflicts hidden_by bridged_over integrates", Named::extra},
    {"extra_*", "causes", names_of<ExtraCause>},
    {"extra_*", "rmcauses", "Pillage CleanPollution CleanFallout Clean Disappear Enter"},
    {"extra_*", "category", "Infra Natural Nuisance Bonus Resource"},
    {"extra_*", "unit_seen", "Normal Hidden"},
    {"extra_*", "visibility_req", Named::tech},
    {"extra_*", "flags", Named::extra_flag},
    {"extra_*", "buildable generated", Other::boolean},
    {"road_*", "move_mode", names_of<RoadMoveMode>},
    {"road_*", "compat_special", "Road Railroad River None"},
    {"road_*", "gui_type", "Road Railroad Maglev Other"},
    {"road_*", "flags", Named::road_flag},
    {"base_*", "gui_type", "Fortress Airbase Other"},
    {"base_*", "flags", Named::base_flag},

    {"nation*", "groups", Named::nation_group},
    {"nation* ruledit", "conflicts_with civilwar_nations embedded_nations", Named::nation},
    {"nation* compatibility", "style allowed_styles", Named::style},
    {"nation* compatibility",
     "init_government default_government allowed_govs ruler_titles.government", Named::government},
    {"compatibility", "allowed_terrains", Named::terrain},
    {"nation* options", "*init_techs", Named::tech},
    {"nation* options", "*init_buildings", Named::building},
    {"nation*", "init_units", Named::unit_type},
    {"nation*", "barbarian_type", names_of<BarbarianKind>},
    {"nation*", "leaders.sex", "Male Female"},
    {"nation* ngroup* achievement_* settings", "is_playable hidden unique set.lock",
     Other::boolean},

    {"goods_*", "flags", names_of<GoodsFlag>},
    {"disaster_*", "effects", names_of<DisasterEffect>},
    {"achievement_*", "type", names_of<AchievementKind>},
    {"counter_*", "type", names_of<CityCounterKind>},
    {"clause_*", "type",
     "Advance Gold Map Seamap City Ceasefire Peace Alliance Vision Embassy SharedTiles"},
    {"actionenabler_* enabler_* action_* amend_*", "action", Named::action},
    {"actions action_* auto_attack missing_unit_upkeep",
     "*blocked_by *_actions *_unit_act diplchance_initial_odds escape_city unit_stack_death",
     Named::action},
    {"actions action_*", "*target_kind", names_of<ActionTarget>},
    {"actions action_*", "force_* *consuming_always", Other::boolean},
    {"auto_attack missing_unit_upkeep", "will_never *_protected", Named::unit_flag},
    {"civstyle", "gold_upkeep_style", names_of<GoldUpkeepStyle>},
    {"civstyle", "gameloss_style", "CivilWar Barbarians Loot"},
    {"research", "tech_cost_style", names_of<TechCostStyle>},
    {"research", "tech_leakage", names_of<TechLeakage>},
    {"research", "tech_upkeep_style", names_of<TechUpkeepStyle>},
    {"research", "free_tech_method", names_of<FreeTechMethod>},
    {"wonder_visibility", "small_wonders", names_of<WonderVisibility>},
    {"trade", "goods_selection", "Leaving Arrival"},
    {"trade", "settings.type", names_of<TradeRouteKind>},
    {"trade", "settings.cancelling", names_of<TradeRouteCancelling>},
    {"trade", "settings.bonus", names_of<TradeRouteBonus>},
    {"settings", "set.name", Named::setting},

    {"effect_*", "multiplier", Other::multiplier},
    {"effect_*", "once", names_of<OnceScope>},
    {outcome_holders, "range", "City Player World"},
    {outcome_holders, "pick", "random free"},
    {outcome_holders, "audience", names_of<Audience>},
    {outcome_holders, "then otherwise", sections_with("outcome_")},
    {outcome_holders, "target", sections_with("target_")},
    {"effect_* outcome_* option_* target_*",
     "req_random_range cooldown amount turns delay weight within by count chance", Other::formula},
    {"effect_* outcome_* option_* choice_*", "message text title help closed", Other::message},
    {"choice_*", "options default", sections_with("option_")},
    {"target_*", "kind", names_of<TargetKind>},
    {"target_*", "of", names_of<TargetOwners>},
    {"target_*", "pick", names_of<TargetPick>},
    {"target_*", "keep_player", Other::boolean},
    {"units_* cities_*", "*.id", names_of<OutcomeRowTarget>},
    {"units_*", "*.type_by_name", Named::unit_type},
    {"units_*", "*.type_from_role", Other::role},
    {"units_*", "*.type_from_flag", Named::unit_flag},
    {"units_*", "*.pick", names_of<UnitTypePick>},
    {"cities_*", "*.improvements", Named::building},
    {"amend_*", "unit", Named::unit_type},
    {"amend_*", "building", Named::building},
    {"amend_*", "government", Named::government},
    {"event_*", "parts", "other_player city unit tile"},
    {"knowledge_*", "formula", "water farmland population"},
    {"knowledge_*", "drive", Other::factor},
    {"discovery_cell_*", "terrain", Named::terrain},
    {"plugin", "huts partisans", "add replace"},
});

}  // namespace

KeyValues values_of_key(std::string_view section, std::string_view key) {
  const auto* found = std::ranges::find_if(key_values_rows, [&](const KeyValuesRow& row) {
    return load::matches_any(key, row.keys) && load::matches_any(section, row.sections);
  });
  return found == key_values_rows.end() ? KeyValues() : found->values;
}

}  // namespace civrules::author::lsp
