#include "game/city/build_advice.hpp"

#include <algorithm>

#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "mechanics/city/buildable.hpp"

namespace civrules::game {
namespace {

/// The buildings that the condition requires to be present, or else to be absent.
BuildingSet buildings_named(const Condition& condition, bool present) {
  BuildingSet named;
  for (const ConditionLiteral& each : literals(condition)) {
    if (each.present == present && each.requirement().kind == RequirementKind::building) {
      named.insert(each.requirement().as<BuildingId>());
    }
  }
  return named;
}

BuildingSet buildings_with_effects(const Game& game, CityId city) {
  BuildingSet found;
  for (const Effect& effect : game.rules().effects) {
    const BuildingSet named =
        buildings_named(effect.condition, true) | buildings_named(effect.condition, false);
    for (const BuildingId building : named - found) {
      found.set(building, building_effect(game.world, effect.type, city, building) != 0);
    }
  }
  return found;
}

/// Whether the city's owner has, or the city can build, a unit that may do the action.
bool has_actor_for(const Game& game, CityId city, ActionId action) {
  const auto may_do = [&](UnitTypeId type) -> bool {
    return game.tables().unit_types[type].may_do_exactly[action.index()];
  };
  return std::ranges::any_of(game.player(game.city(city).owner).units,
                             [&](UnitId unit) { return may_do(game.unit(unit).type); }) ||
         std::ranges::any_of(buildable(game, city),
                             [&](BuildItem item) { return item.unit && may_do(item.unit); });
}

/// The buildings that allow an action, or that prevent an action or a disaster. Freeciv counts a
/// prevention only where the city is safe already.
BuildingSet buildings_with_other_uses(const Game& game, CityId city) {
  const Ruleset& rules = game.rules();
  const Context context = game.world.context(city);
  BuildingSet found;
  for (const Disaster& disaster : rules.disasters) {
    if (!may_hold(game.world, disaster.reqs, context)) {
      found |= buildings_named(disaster.reqs, false);
    }
  }
  const auto threatens = [&](ActionEnablerId id) {
    return may_hold(game.world, rules.enablers[id].target, context);
  };
  for (const ActionEnabler& enabler : rules.enablers) {
    if (const BuildingSet needed = buildings_named(enabler.actor, true);
        !needed.empty() && has_actor_for(game, city, enabler.action)) {
      found |= needed;
    }
    if (const BuildingSet guards = buildings_named(enabler.target, false);
        !guards.empty() &&
        std::ranges::none_of(game.tables().enablers[enabler.action], threatens)) {
      found |= guards;
    }
  }
  return found;
}

}  // namespace

BuildingSet useful_buildings(const Game& game, CityId city) {
  const BuildingSet active =
      buildings_with_effects(game, city) | buildings_with_other_uses(game, city);
  BuildingSet useful;
  for (const BuildingId id : game.rules().buildings.ids()) {
    const Building& building = game.rules().buildings[id];
    useful.set(id, !building.is_wonder() &&
                       (active.contains(id) || building.conversion == ShieldConversion::gold));
  }
  return useful;
}

BuildingId advised_building(const Game& game, CityId city, const BuildingSet& useful) {
  BuildingId first;
  for (const BuildItem item : buildable(game, city)) {
    if (item.unit || game.rules().buildings[item.building].genus == BuildingGenus::small_wonder) {
      continue;
    }
    if (useful.contains(item.building)) {
      return item.building;
    }
    first = first ? first : item.building;
  }
  return first;
}

}  // namespace civrules::game
