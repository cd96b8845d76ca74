#include "mechanics/unit/hard_requirements.hpp"

#include <algorithm>

#include "engine/conditions/evaluate.hpp"
#include "engine/derived_facts.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/city/trade.hpp"
#include "mechanics/map/city_site.hpp"
#include "mechanics/player/relations.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/combat.hpp"
#include "mechanics/unit/movement.hpp"
#include "mechanics/unit/transport.hpp"
#include "mechanics/unit/upgrade.hpp"

namespace civrules {
namespace {

std::optional<Obstacle> theft_obstacle(const GameFacts& game, PlayerId thief, PlayerId victim,
                                       TechId tech) {
  if (!has_embassy(game.world, thief, victim)) {
    return obstacle::theft_needs_embassy;
  }
  return unless(tech && is_stealable(game, thief, victim, tech), obstacle::tech_not_stealable);
}

std::optional<Obstacle> join_obstacle(const GameFacts& game, UnitId actor, CityId city) {
  const int size = game.city(city).size + game.world.type_of(actor).pop_cost;
  return unless(size <= game.rules().city.add_to_size_limit && may_reach_size(game, city, size),
                obstacle::city_full);
}

std::optional<Obstacle> paradrop_obstacle(const FogObserver& observer, UnitId actor, TileId tile) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(actor);
  const UnitType& type = game.world.type_of(actor);
  if (game.has_paradropped(actor) ||
      unit.moves < type.paradrop_moves_needed * game.rules().movement.fragments) {
    return obstacle::must_be_rested;
  }
  if (game.grid().step_distance(unit.tile, tile) > type.paradrop_range) {
    return obstacle::target_too_far;
  }
  const FogObserver jumper(game, unit.owner);
  if (!jumper.knows(tile)) {
    return obstacle::unknown_tile;
  }
  if (is_closed_border(jumper, unit.owner, unit.type, tile)) {
    return obstacle::closed_by_peace;
  }
  if (!jumper.sees(tile)) {
    return {};
  }
  const CityId city = game.tile(tile).city;
  if (sees_stranger(game, unit.owner, tile) ||
      (city && under_truce(game, unit.owner, game.city(city).owner))) {
    return obstacle::tile_held;
  }
  return unless(can_land_at(observer, actor, tile), obstacle::cannot_land);
}

std::optional<Obstacle> airlift_obstacle(const FogObserver& observer, UnitId actor, TileId to) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(actor);
  const CityId from = game.tile(unit.tile).city;
  const auto allows = [&](AirliftStyle style) {
    return game.settings().includes(Setting::airliftingstyle, style);
  };
  const auto serves = [&](TileId tile, AirliftStyle for_allies) {
    const PlayerId owner = observer.city_owner(tile);
    return owner == unit.owner || (allows(for_allies) && game.world.allied(owner, unit.owner));
  };
  if (!from || !serves(unit.tile, AirliftStyle::from_allies) ||
      !serves(to, AirliftStyle::to_allies)) {
    return obstacle::airlift_needs_own_cities;
  }
  if (observer.can_exist_at(unit.type, to) == Truth::no || !is_friendly(observer, unit.owner, to)) {
    return obstacle::could_not_stay;
  }
  const auto has_airlift = [&](CityId city) {
    return !observer.sees_inside(city) || game.airlifts(city) > 0;
  };
  const ActionRules& rules = game.rules().action_rules;
  const bool can_send =
      has_airlift(from) || (rules.airlifts_from_any_city && allows(AirliftStyle::source_unlimited));
  const bool can_receive =
      has_airlift(observer.city(to)) ||
      (rules.airlifts_to_any_city && allows(AirliftStyle::destination_unlimited));
  return unless(can_send && can_receive, obstacle::no_airlift_left);
}

std::optional<Obstacle> nuclear_obstacle(const FogObserver& observer, UnitId actor, TileId tile,
                                         ActionId action) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(actor);
  if (tile == unit.tile || !game.rules().action_rules.nukes_need_an_enemy) {
    return {};
  }
  if (unit.moves == 0) {
    return obstacle::no_moves_left;
  }
  if (observer.any_unit(tile, [&](UnitId each) {
        return under_truce(game, unit.owner, game.unit(each).owner);
      })) {
    return obstacle::not_at_war;
  }
  const PlayerId holder = observer.city_owner(tile);
  return unless(
      holder ? at_war(game, unit.owner, holder) : !attack_obstacle(observer, actor, tile, action),
      obstacle::no_enemy_there);
}

std::optional<Obstacle> bombard_obstacle(const FogObserver& observer, UnitId actor, TileId tile,
                                         ActionId action) {
  const GameFacts& game = observer.game();
  const PlayerId holder = observer.city_owner(tile);
  if (holder && !at_war(game, game.unit(actor).owner, holder)) {
    return obstacle::not_at_war;
  }
  return unless(
      observer.has_hidden_garrison(tile) ||
          observer.any_unit(
              tile, [&](UnitId each) { return is_reachable(observer, actor, each, action); }),
      obstacle::units_unreachable);
}

bool may_acquire(const GameFacts& game, PlayerId player, UnitId unit) {
  return game.unit(unit).owner != player && !has_unique(game, player, game.unit(unit).type);
}

std::optional<Obstacle> capture_obstacle(const FogObserver& observer, PlayerId captor,
                                         TileId tile) {
  const GameFacts& game = observer.game();
  if (observer.city(tile)) {
    return obstacle::units_in_city;
  }
  return unless(
      !observer.any_unit(tile, [&](UnitId each) { return !may_acquire(game, captor, each); }),
      obstacle::cannot_own_units);
}

std::optional<Obstacle> stack_bribe_obstacle(const FogObserver& observer, PlayerId briber,
                                             TileId tile) {
  const GameFacts& game = observer.game();
  if (observer.any_unit(
          tile, [&](UnitId each) { return !at_war(game, briber, game.unit(each).owner); })) {
    return obstacle::not_at_war;
  }
  return unless(
      !observer.any_unit(tile, [&](UnitId each) { return !may_acquire(game, briber, each); }),
      obstacle::cannot_own_units);
}

std::optional<Obstacle> trade_obstacle(const FogObserver& observer, CityId home, TileId tile,
                                       bool opens_route) {
  const GameFacts& game = observer.game();
  if (!home) {
    return obstacle::no_home_city;
  }
  const CityId city = observer.city(tile);
  if (opens_route && observer.sees_inside(city)) {
    return route_obstacle(game, home, city);
  }
  if (observer.sees(tile) && !can_trade(game, home, city)) {
    return obstacle::cannot_trade;
  }
  return unless(
      !opens_route || std::ranges::count(game.city(home).routes, city, &TradeRoute::partner) == 0,
      obstacle::route_exists);
}

bool needs_shields(const GameFacts& game, CityId city) {
  const BuildItem item = game.production(city);
  return item && game.city(city).shield_stock < build_cost(game, city, item);
}

std::optional<Obstacle> city_action_obstacle(const FogObserver& observer, UnitId actor,
                                             ActionResult result,
                                             const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(actor);
  const CityId city = observer.city(target.tile);
  const PlayerId owner = observer.city_owner(target.tile);
  switch (result) {
    case ActionResult::establish_embassy:
      return unless(owner != unit.owner && !game.world.stance(unit.owner, owner).embassy,
                    obstacle::embassy_exists);
    case ActionResult::steal_gold:
      return unless(!observer.has_embassy_with(owner) || game.player(owner).gold > 0,
                    obstacle::no_gold_to_steal);
    case ActionResult::steal_chosen_tech:
      return theft_obstacle(game, unit.owner, owner, target.tech);
    case ActionResult::incite_city: return unless(owner != unit.owner, obstacle::own_city);
    case ActionResult::trade_route:
    case ActionResult::marketplace:
      return trade_obstacle(observer, unit.home, target.tile, result == ActionResult::trade_route);
    case ActionResult::help_wonder:
    case ActionResult::recycle_unit:
      return unless(!observer.sees_inside(city) || needs_shields(game, city),
                    obstacle::city_needs_no_shields);
    case ActionResult::join_city:
      return observer.sees_inside(city) ? join_obstacle(game, actor, city) : std::nullopt;
    case ActionResult::conquer_city:
      return game.world.allied(unit.owner, owner)
                 ? obstacle::not_at_war
                 : entry_obstacle(observer, actor, target.tile, true);
    case ActionResult::home_city:
      return unit.home == city
                 ? obstacle::home_already
                 : unless(!observer.sees_inside(city) || has_slots_for(game, city, unit.type),
                          obstacle::no_unit_slots);
    case ActionResult::upgrade_unit:
      return owner == unit.owner ? upgrade_obstacle(game, actor) : obstacle::not_own_city;
    case ActionResult::airlift: return airlift_obstacle(observer, actor, target.tile);
    case ActionResult::sabotage_building:
      return unless(target.building || game.rules().action_rules.targeted_sabotage_hits_production,
                    obstacle::needs_target_building);
    case ActionResult::strike_building:
      return unless(static_cast<bool>(target.building), obstacle::needs_target_building);
    case ActionResult::sabotage_production:
      return unless(!target.building, obstacle::takes_no_building);
    case ActionResult::spy_escape:
      return unless(!game.player(unit.owner).cities.empty(), obstacle::no_city_to_flee_to);
    default: return {};
  }
}

std::optional<Obstacle> ransom_obstacle(const FogObserver& observer, UnitId actor, TileId tile,
                                        ActionId action) {
  const GameFacts& game = observer.game();
  const auto is_no_leader = [&](UnitId each) { return !is_barbarian_leader(game, each); };
  if (!game.world.class_of(actor).flags.contains(UnitClassFlag::collect_ransom) ||
      observer.has_hidden_garrison(tile) || observer.any_unit(tile, is_no_leader)) {
    return obstacle::no_ransom_there;
  }
  return attack_obstacle(observer, actor, tile, action);
}

std::optional<Obstacle> wipe_obstacle(const FogObserver& observer, UnitId actor, TileId tile,
                                      ActionId action) {
  const auto can_defend = [&](UnitId each) {
    return combat_odds(observer, actor, each).defense_power > 0;
  };
  return observer.any_unit(tile, can_defend) ? obstacle::units_can_defend
                                             : attack_obstacle(observer, actor, tile, action);
}

/// The first foreign agent on the tile fights, and a SuperSpy cannot be challenged.
std::optional<Obstacle> spy_attack_obstacle(const FogObserver& observer, UnitId actor,
                                            TileId tile) {
  const GameFacts& game = observer.game();
  for (const UnitId unit : game.tile(tile).units) {
    const Flags<UnitFlag>& flags = game.world.type_of(unit).flags;
    if (game.unit(unit).owner != game.unit(actor).owner && observer.sees(unit) &&
        flags.intersects({UnitFlag::diplomat, UnitFlag::super_spy})) {
      return unless(!flags.contains(UnitFlag::super_spy), obstacle::no_agent_there);
    }
  }
  return unless(!observer.sees_every_unit(tile), obstacle::no_agent_there);
}

/// For a step that ends on the tile itself, and not aboard a transport.
std::optional<Obstacle> own_step_obstacle(const FogObserver& observer, UnitId actor, TileId tile) {
  return observer.can_exist_at(observer.game().unit(actor).type, tile) == Truth::no
             ? obstacle::impassable_terrain
             : entry_obstacle(observer, actor, tile);
}

std::optional<Obstacle> loading_obstacle(const FogObserver& observer, UnitId cargo,
                                         UnitId transport) {
  const GameFacts& game = observer.game();
  return unless(game.unit(cargo).transport != transport && can_leave_transport(game, cargo) &&
                    can_board(observer, cargo, transport),
                obstacle::no_transport);
}

std::optional<Obstacle> unloading_obstacle(const GameFacts& game, UnitId cargo, UnitId transport) {
  return game.unit(cargo).transport != transport
             ? obstacle::not_its_cargo
             : unless(can_leave_transport(game, cargo), obstacle::cannot_get_off);
}

std::optional<Obstacle> movement_obstacle(const FogObserver& observer, UnitId actor,
                                          const ActionType& action,
                                          const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const TileId tile = target.tile;
  switch (action.result) {
    case ActionResult::move: return own_step_obstacle(observer, actor, tile);
    case ActionResult::disembark:
      return game.unit(actor).transport ? own_step_obstacle(observer, actor, tile)
                                        : obstacle::not_aboard;
    case ActionResult::enter_hut:
      return huts_for(observer, actor, tile).empty() ? obstacle::no_hut_there
                                                     : own_step_obstacle(observer, actor, tile);
    case ActionResult::conquer_extras:
      return has_base_for(observer, game.unit(actor).type, tile)
                 ? own_step_obstacle(observer, actor, tile)
                 : obstacle::no_base_there;
    case ActionResult::embark: {
      const std::optional<Obstacle> obstacle = loading_obstacle(observer, actor, target.unit);
      return obstacle ? obstacle : entry_obstacle(observer, actor, tile);
    }
    case ActionResult::board: return loading_obstacle(observer, actor, target.unit);
    case ActionResult::load: return loading_obstacle(observer, target.unit, actor);
    case ActionResult::deboard: return unloading_obstacle(game, actor, target.unit);
    case ActionResult::unload: return unloading_obstacle(game, target.unit, actor);
    case ActionResult::paradrop: return paradrop_obstacle(observer, actor, tile);
    case ActionResult::teleport:
      return teleport_obstacle(observer, actor, tile, action.arrival.takes_city);
    default: return {};
  }
}

}  // namespace

bool can_land_at(const FogObserver& observer, UnitId unit, TileId tile) {
  const GameFacts& game = observer.game();
  return observer.can_exist_at(game.unit(unit).type, tile) != Truth::no ||
         (game.rules().movement.paradrop_to_transport && transport_for(observer, unit, tile));
}

ExtraSet huts_for(const FogObserver& observer, UnitId unit, TileId tile) {
  const GameFacts& game = observer.game();
  const TerrainWithExtras* ground = observer.ground(tile);
  ExtraSet huts;
  for (const ExtraId hut : ground != nullptr ? ground->extras & game.tables().huts : ExtraSet()) {
    const Context context{
        .player = game.unit(unit).owner, .other_player = observer.owner(tile), .tile = tile};
    huts.set(hut, !game.rules().action_rules.moves_are_actions ||
                      observer.allows(game.rules().extras[hut].removal_reqs, context));
  }
  return huts;
}

bool has_base_for(const FogObserver& observer, UnitTypeId type, TileId tile) {
  const GameFacts& game = observer.game();
  const TerrainWithExtras* ground = observer.ground(tile);
  return ground != nullptr &&
         std::ranges::any_of(ground->extras & game.tables().outpost_extras, [&](ExtraId id) {
           const Extra& extra = game.rules().extras[id];
           return extra.base->border_sq >= 0 &&
                  extra.native_to.contains(game.rules().unit_types[type].unit_class);
         });
}

std::optional<Obstacle> hard_requirement_obstacle(const FogObserver& observer, UnitId actor,
                                                  ActionId id, const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const ActionType& action = game.rules().actions[id];
  const PlayerId player = game.unit(actor).owner;
  switch (action.result) {
    case ActionResult::activity:
      return task_obstacle(observer, actor, target.tile, task_of_action(observer, actor, action));
    case ActionResult::bribe_unit:
      return unless(may_acquire(game, player, target.unit), obstacle::cannot_own_unit);
    case ActionResult::bribe_stack: return stack_bribe_obstacle(observer, player, target.tile);
    case ActionResult::heal_unit:
      return unless(game.unit(target.unit).hit_points < game.world.type_of(target.unit).hit_points,
                    obstacle::unit_unhurt);
    case ActionResult::capture_units: return capture_obstacle(observer, player, target.tile);
    case ActionResult::found_city: return site_obstacle(observer, target.tile);
    case ActionResult::nuke: return nuclear_obstacle(observer, actor, target.tile, id);
    case ActionResult::nuke_units: return reach_obstacle(observer, actor, target.tile, id);
    case ActionResult::bombard: return bombard_obstacle(observer, actor, target.tile, id);
    case ActionResult::attack: return attack_obstacle(observer, actor, target.tile, id);
    case ActionResult::collect_ransom: return ransom_obstacle(observer, actor, target.tile, id);
    case ActionResult::wipe_units: return wipe_obstacle(observer, actor, target.tile, id);
    case ActionResult::spy_attack: return spy_attack_obstacle(observer, actor, target.tile);
    default:
      return action.target == ActionTarget::city
                 ? city_action_obstacle(observer, actor, action.result, target)
                 : movement_obstacle(observer, actor, action, target);
  }
}

}  // namespace civrules
