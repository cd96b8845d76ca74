#include "rules/definitions/actions.hpp"

namespace civrules {
namespace {

enum class ActorFate : bool { stays, spent };

struct BuiltInAction {
  Action action;
  ActionTarget target;
  int min_distance;
  int max_distance;
  ActorFate actor;
};

using enum Action;
using enum ActionTarget;
using enum ActorFate;

constexpr std::array<BuiltInAction, count_of<Action>> table{{
    {establish_embassy, city, 0, 1, stays},
    {establish_embassy_stay, city, 0, 1, spent},
    {investigate_city, city, 0, 1, stays},
    {investigate_city_spend_unit, city, 0, 1, spent},
    {poison_city, city, 0, 1, spent},
    {poison_city_escape, city, 0, 1, stays},
    {steal_gold, city, 0, 1, spent},
    {steal_gold_escape, city, 0, 1, stays},
    {sabotage_city, city, 0, 1, spent},
    {sabotage_city_escape, city, 0, 1, stays},
    {targeted_sabotage_city, city, 0, 1, spent},
    {targeted_sabotage_city_escape, city, 0, 1, stays},
    {steal_tech, city, 0, 1, spent},
    {steal_tech_escape_expected, city, 0, 1, stays},
    {targeted_steal_tech, city, 0, 1, spent},
    {targeted_steal_tech_escape_expected, city, 0, 1, stays},
    {incite_city, city, 0, 1, spent},
    {incite_city_escape, city, 0, 1, stays},
    {establish_trade_route, city, 0, 1, spent},
    {enter_marketplace, city, 0, 1, spent},
    {help_wonder, city, 0, 1, spent},
    {recycle_unit, city, 0, 1, spent},
    {disband_unit, self, 0, 0, spent},
    {bribe_unit, unit, 0, 1, stays},
    {sabotage_unit, unit, 0, 1, spent},
    {sabotage_unit_escape, unit, 0, 1, stays},
    {capture_units, stack, 1, 1, stays},
    {expel_unit, unit, 0, 1, stays},
    {heal_unit, unit, 0, 1, stays},
    {found_city, tile, 0, 0, spent},
    {join_city, city, 0, 1, spent},
    {steal_maps, city, 0, 1, spent},
    {steal_maps_escape, city, 0, 1, stays},
    {suitcase_nuke, city, 0, 1, spent},
    {suitcase_nuke_escape, city, 0, 1, stays},
    {explode_nuclear, tile, 0, 1, spent},
    {bombard, stack, 1, 1, stays},
    {attack, stack, 1, 1, stays},
    {conquer_city, city, 1, 1, stays},
    {destroy_city, city, 0, 1, stays},
    {home_city, city, 0, 0, stays},
    {upgrade_unit, city, 0, 0, stays},
    {paradrop_unit, tile, 1, any_distance, stays},
    {airlift_unit, city, 1, any_distance, stays},
}};
static_assert(in_enum_order(table, &BuiltInAction::action));

}  // namespace

DefinitionCatalog<ActionType> built_in_actions() {
  DefinitionCatalog<ActionType> actions;
  for (const BuiltInAction& row : table) {
    const std::string name(name_of(row.action));
    actions.add({{name, name},
                 row.action,
                 row.target,
                 row.min_distance,
                 row.max_distance,
                 row.actor == spent});
  }
  actions[id_of(recycle_unit)].blocked_by = {id_of(help_wonder)};
  actions[id_of(disband_unit)].blocked_by = {id_of(help_wonder), id_of(recycle_unit)};
  actions[id_of(conquer_city)].blocked_by = {id_of(attack)};
  return actions;
}

}  // namespace civrules
