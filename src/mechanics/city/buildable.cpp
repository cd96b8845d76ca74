#include "mechanics/city/buildable.hpp"

#include <algorithm>

#include "base/copy_of.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/map/native_tiles.hpp"
#include "mechanics/city/build_cost.hpp"

namespace civrules {
namespace {

/// Calls `visit` with each successor of the type in turn. It ends even if they form a cycle.
void for_each_successor(const Ruleset& rules, UnitTypeId type, auto&& visit) {
  for (std::size_t step = 0; step < rules.unit_types.size(); ++step) {
    type = rules.unit_types[type].obsolete_by;
    if (!type) {
      return;
    }
    visit(type);
  }
}

std::optional<Obstacle> ship_part_obstacle(const GameFacts& game, PlayerId player, ShipPart part) {
  const Spaceship ship = game.spaceship(player);
  if (!game.settings().includes(Setting::victories, VictoryKind::space_race) ||
      game.effect(EffectType::enable_space, player) <= 0) {
    return obstacle::no_space_race;
  }
  return unless(!ship.arrival_year && ship.parts[part] < complete_ship[part],
                obstacle::spaceship_full);
}

std::optional<Obstacle> building_closed_to(const GameFacts& game, PlayerId player,
                                           BuildingId building) {
  const RulesetTables::BuildingFacts& facts = game.tables().buildings[building];
  if (!holds(game.world, facts.player_reqs, World::context(player))) {
    return obstacle::requirements_unmet;
  }
  if (game.world.facts().wonders_ever_built.contains(building)) {
    return obstacle::built_already;
  }
  return facts.ship_part ? ship_part_obstacle(game, player, *facts.ship_part) : std::nullopt;
}

std::optional<Obstacle> tech_obstacle(const GameFacts& game, PlayerId player,
                                      const UnitType& type) {
  const Player& builder = game.player(player);
  if (builder.is_barbarian()) {
    return unless(type.roles.contains(UnitRole::barbarian_build) ||
                      (type.roles.contains(UnitRole::barbarian_build_tech) &&
                       game.world.facts().techs_ever_known.contains(type.tech_req)),
                  obstacle::not_for_barbarians);
  }
  if (type.flags.contains(UnitFlag::barbarian_only)) {
    return obstacle::only_for_barbarians;
  }
  return unless(builder.techs.contains(type.tech_req), obstacle::needs_tech);
}

std::optional<Obstacle> type_closed_to(const GameFacts& game, PlayerId player, UnitTypeId id) {
  const UnitType& type = game.rules().unit_types[id];
  if (type.flags.contains(UnitFlag::no_build) ||
      (type.flags.contains(UnitFlag::new_city_games_only) && !game.allows_new_cities())) {
    return obstacle::never_buildable;
  }
  if (const std::optional<Obstacle> obstacle = tech_obstacle(game, player, type)) {
    return obstacle;
  }
  if (type.government_req && type.government_req != game.player(player).government) {
    return obstacle::needs_government;
  }
  if (game.tables().unit_types[id].may_do.contains(Action::explode_nuclear) &&
      game.effect(EffectType::enable_nuke, player) <= 0) {
    return obstacle::no_nuclear_weapons;
  }
  if (has_unique(game, player, id)) {
    return obstacle::only_one_allowed;
  }
  if (type.building_req && !game.player(player).wonders.contains(type.building_req) &&
      building_closed_to(game, player, type.building_req)) {
    return obstacle::needs_impossible_building;
  }
  return unless(may_hold(game.world, type.reqs, {.player = player, .unit_type = id}),
                obstacle::requirements_unmet);
}

std::optional<Obstacle> type_closed_here(const GameFacts& game, CityId city, UnitTypeId id) {
  const UnitType& type = game.rules().unit_types[id];
  const City& place = game.city(city);
  if (type.building_req && !place.buildings.contains(type.building_req)) {
    return obstacle::needs_building;
  }
  if (!game.rules().class_of(id).flags.contains(UnitClassFlag::build_anywhere) &&
      !is_near_native(game.world, type.unit_class, place.tile)) {
    return obstacle::could_not_leave_city;
  }
  if (!has_slots_for(game, city, id)) {
    return obstacle::no_unit_slots;
  }
  return unless(holds(game.world, type.reqs, item_context(game, city, id)),
                obstacle::requirements_unmet);
}

}  // namespace

bool has_slots_for(const GameFacts& game, CityId city, UnitTypeId type) {
  int needed = game.rules().unit_types[type].city_slots;
  if (needed == 0) {
    return true;
  }
  for (const UnitId unit : game.city(city).supported) {
    needed += game.world.type_of(unit).city_slots;
  }
  return needed <= game.effect(EffectType::unit_slots, city);
}

bool has_unique(const GameFacts& game, PlayerId player, UnitTypeId type) {
  return game.rules().unit_types[type].flags.contains(UnitFlag::unique) &&
         std::ranges::any_of(game.player(player).units,
                             [&](UnitId unit) { return game.unit(unit).type == type; });
}

std::optional<Obstacle> availability_obstacle(const GameFacts& game, PlayerId player,
                                              BuildItem item) {
  return item.unit ? type_closed_to(game, player, item.unit)
                   : building_closed_to(game, player, item.building);
}

std::optional<Obstacle> availability_obstacle(const GameFacts& game, CityId city, BuildItem item) {
  if (game.city(city).buildings.contains(item.building)) {
    return obstacle::city_has_it;
  }
  if (const std::optional<Obstacle> obstacle =
          availability_obstacle(game, game.city(city).owner, item)) {
    return obstacle;
  }
  if (item.unit) {
    return type_closed_here(game, city, item.unit);
  }
  return unless(
      holds(game.world, game.rules().buildings[item.building].reqs, game.world.context(city)),
      obstacle::requirements_unmet);
}

std::optional<Obstacle> build_obstacle(const GameFacts& game, CityId city, BuildItem item) {
  if (const std::optional<Obstacle> obstacle = availability_obstacle(game, city, item)) {
    return obstacle;
  }
  const PlayerId owner = game.city(city).owner;
  // A successor makes a unit obsolete even where this city could not build it.
  return unless(item.unit ? !upgrade_of(game, owner, item.unit)
                          : !is_obsolete(game.world, item.building, owner, city),
                obstacle::obsolete);
}

std::optional<Obstacle> build_obstacle(const GameFacts& game, PlayerId player, BuildItem item) {
  if (const std::optional<Obstacle> obstacle = availability_obstacle(game, player, item)) {
    return obstacle;
  }
  return unless(item.unit ? !upgrade_of(game, player, item.unit)
                          : !is_obsolete(game.world, item.building, player, {}),
                obstacle::obsolete);
}

std::vector<BuildItem> buildable(const GameFacts& game, CityId city) {
  std::vector<BuildItem> items;
  const auto add_from = [&](auto ids) {
    for (const BuildItem item : ids) {
      if (can_build(game, city, item)) {
        items.push_back(item);
      }
    }
  };
  add_from(game.rules().unit_types.ids());
  add_from(game.rules().buildings.ids());
  return items;
}

UnitTypeId upgrade_of(const GameFacts& game, PlayerId player, UnitTypeId type) {
  UnitTypeId latest;
  for_each_successor(game.rules(), type, [&](UnitTypeId next) {
    latest = type_closed_to(game, player, next) ? latest : next;
  });
  return latest;
}

BuildItem modernised(const GameFacts& game, CityId city, BuildItem item) {
  if (availability_obstacle(game, city, item)) {
    return item;
  }
  BuildItem latest = item;
  if (item.unit) {
    for_each_successor(game.rules(), item.unit, [&](UnitTypeId next) {
      latest = availability_obstacle(game, city, next) ? latest : BuildItem(next);
    });
    return latest;
  }
  BuildingSet passed{item.building};
  for (BuildingId next = game.tables().buildings[item.building].replacement;
       next && !passed.contains(next); next = game.tables().buildings[next].replacement) {
    passed.insert(next);
    latest = availability_obstacle(game, city, next) ? latest : BuildItem(next);
  }
  return latest != item && can_build(game, city, latest) ? latest : item;
}

bool converts_shields(const Ruleset& rules, BuildItem item) {
  return item.building && rules.buildings[item.building].conversion;
}

std::vector<UnitTypeId> types_with(const Ruleset& rules, UnitRole role) {
  std::vector<UnitTypeId> types = copy_of(rules.unit_types.ids());
  std::erase_if(types, [&](UnitTypeId id) { return !rules.unit_types[id].roles.contains(role); });
  return types;
}

}  // namespace civrules
