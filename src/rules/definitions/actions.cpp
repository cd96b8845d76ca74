#include "rules/definitions/actions.hpp"

namespace civrules {
namespace {

enum class ActorFate : bool { stays, spent };

struct BuiltInAction {
  Action action;
  ActionResult result;
  ActionTarget target;
  int min_distance;
  int max_distance;
  ActorFate actor;
};

using enum Action;
using enum ActionTarget;
using enum ActorFate;

constexpr std::array<BuiltInAction, count_of<Action>> table{{
    {establish_embassy, ActionResult::establish_embassy, city, 0, 1, stays},
    {establish_embassy_stay, ActionResult::establish_embassy, city, 0, 1, spent},
    {investigate_city, ActionResult::investigate_city, city, 0, 1, stays},
    {investigate_city_spend_unit, ActionResult::investigate_city, city, 0, 1, spent},
    {poison_city, ActionResult::poison_city, city, 0, 1, spent},
    {poison_city_escape, ActionResult::poison_city, city, 0, 1, stays},
    {steal_gold, ActionResult::steal_gold, city, 0, 1, spent},
    {steal_gold_escape, ActionResult::steal_gold, city, 0, 1, stays},
    {sabotage_city, ActionResult::sabotage_city, city, 0, 1, spent},
    {sabotage_city_escape, ActionResult::sabotage_city, city, 0, 1, stays},
    {targeted_sabotage_city, ActionResult::sabotage_building, city, 0, 1, spent},
    {targeted_sabotage_city_escape, ActionResult::sabotage_building, city, 0, 1, stays},
    {steal_tech, ActionResult::steal_tech, city, 0, 1, spent},
    {steal_tech_escape_expected, ActionResult::steal_tech, city, 0, 1, stays},
    {targeted_steal_tech, ActionResult::steal_chosen_tech, city, 0, 1, spent},
    {targeted_steal_tech_escape_expected, ActionResult::steal_chosen_tech, city, 0, 1, stays},
    {incite_city, ActionResult::incite_city, city, 0, 1, spent},
    {incite_city_escape, ActionResult::incite_city, city, 0, 1, stays},
    {establish_trade_route, ActionResult::trade_route, city, 0, 1, spent},
    {enter_marketplace, ActionResult::marketplace, city, 0, 1, spent},
    {help_wonder, ActionResult::help_wonder, city, 0, 1, spent},
    {recycle_unit, ActionResult::recycle_unit, city, 0, 1, spent},
    {disband_unit, ActionResult::disband_unit, self, 0, 0, spent},
    {bribe_unit, ActionResult::bribe_unit, unit, 0, 1, stays},
    {sabotage_unit, ActionResult::sabotage_unit, unit, 0, 1, spent},
    {sabotage_unit_escape, ActionResult::sabotage_unit, unit, 0, 1, stays},
    {capture_units, ActionResult::capture_units, stack, 1, 1, stays},
    {expel_unit, ActionResult::expel_unit, unit, 0, 1, stays},
    {heal_unit, ActionResult::heal_unit, unit, 0, 1, stays},
    {found_city, ActionResult::found_city, tile, 0, 0, spent},
    {join_city, ActionResult::join_city, city, 0, 1, spent},
    {steal_maps, ActionResult::steal_maps, city, 0, 1, spent},
    {steal_maps_escape, ActionResult::steal_maps, city, 0, 1, stays},
    {suitcase_nuke, ActionResult::plant_nuke, city, 0, 1, spent},
    {suitcase_nuke_escape, ActionResult::plant_nuke, city, 0, 1, stays},
    {explode_nuclear, ActionResult::nuke, tile, 0, 1, spent},
    {bombard, ActionResult::bombard, stack, 1, 1, stays},
    {attack, ActionResult::attack, stack, 1, 1, stays},
    {conquer_city, ActionResult::conquer_city, city, 1, 1, stays},
    {destroy_city, ActionResult::destroy_city, city, 0, 1, stays},
    {home_city, ActionResult::home_city, city, 0, 0, stays},
    {upgrade_unit, ActionResult::upgrade_unit, city, 0, 0, stays},
    {paradrop_unit, ActionResult::paradrop, tile, 1, any_distance, stays},
    {airlift_unit, ActionResult::airlift, city, 1, any_distance, stays},
}};
static_assert(in_enum_order(table, &BuiltInAction::action));

}  // namespace

bool rolls_for_success(ActionResult result) {
  constexpr BitSet<ActionResult> rolling{
      ActionResult::poison_city,         ActionResult::spread_plague,
      ActionResult::steal_gold,          ActionResult::steal_maps,
      ActionResult::steal_tech,          ActionResult::steal_chosen_tech,
      ActionResult::sabotage_city,       ActionResult::sabotage_building,
      ActionResult::sabotage_production, ActionResult::incite_city,
      ActionResult::plant_nuke,          ActionResult::strike_building,
      ActionResult::strike_production};
  return rolling.contains(result);
}

DefinitionCatalog<ActionType> built_in_actions() {
  DefinitionCatalog<ActionType> actions;
  for (const BuiltInAction& row : table) {
    const std::string name(name_of(row.action));
    ActionType action{{name, name},     row.result,       row.action,        row.target,
                      row.min_distance, row.max_distance, row.actor == spent};
    action.base_odds = rolls_for_success(row.result) ? BaseOdds::diplchance : BaseOdds::no_roll;
    actions.add(std::move(action));
  }
  actions[id_of(recycle_unit)].blocked_by = {id_of(help_wonder)};
  actions[id_of(disband_unit)].blocked_by = {id_of(help_wonder), id_of(recycle_unit)};
  actions[id_of(conquer_city)].blocked_by = {id_of(attack)};
  return actions;
}

}  // namespace civrules
