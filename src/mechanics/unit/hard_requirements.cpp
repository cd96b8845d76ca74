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
  if (is_closed_border(game, unit.owner, unit.type, jumper.owner(tile))) {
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
  return unless(has_airlift(from) &&
                    (has_airlift(observer.city(to)) || allows(AirliftStyle::destination_unlimited)),
                obstacle::no_airlift_left);
}

std::optional<Obstacle> nuclear_obstacle(const FogObserver& observer, UnitId actor, TileId tile) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(actor);
  if (tile == unit.tile) {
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
  return unless(holder ? at_war(game, unit.owner, holder) : !attack_obstacle(observer, actor, tile),
                obstacle::no_enemy_there);
}

std::optional<Obstacle> bombard_obstacle(const FogObserver& observer, UnitId actor, TileId tile) {
  const GameFacts& game = observer.game();
  const PlayerId holder = observer.city_owner(tile);
  if (holder && !at_war(game, game.unit(actor).owner, holder)) {
    return obstacle::not_at_war;
  }
  return unless(
      observer.has_hidden_garrison(tile) ||
          observer.any_unit(tile, [&](UnitId each) { return is_reachable(game, actor, each); }),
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
  return item && game.shield_stock(city) < build_cost(game, city, item);
}

std::optional<Obstacle> city_action_obstacle(const FogObserver& observer, UnitId actor,
                                             Action action, const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(actor);
  const CityId city = observer.city(target.tile);
  const PlayerId owner = observer.city_owner(target.tile);
  switch (action) {
    case Action::establish_embassy:
    case Action::establish_embassy_stay:
      return unless(owner != unit.owner && !game.world.stance(unit.owner, owner).embassy,
                    obstacle::embassy_exists);
    case Action::steal_gold:
    case Action::steal_gold_escape:
      return unless(!observer.has_embassy_with(owner) || game.gold(owner) > 0,
                    obstacle::no_gold_to_steal);
    case Action::targeted_steal_tech:
    case Action::targeted_steal_tech_escape_expected:
      return theft_obstacle(game, unit.owner, owner, target.tech);
    case Action::incite_city:
    case Action::incite_city_escape: return unless(owner != unit.owner, obstacle::own_city);
    case Action::establish_trade_route:
    case Action::enter_marketplace:
      return trade_obstacle(observer, unit.home, target.tile,
                            action == Action::establish_trade_route);
    case Action::help_wonder:
    case Action::recycle_unit:
      return unless(!observer.sees_inside(city) || needs_shields(game, city),
                    obstacle::city_needs_no_shields);
    case Action::join_city:
      return observer.sees_inside(city) ? join_obstacle(game, actor, city) : std::nullopt;
    case Action::conquer_city:
      return game.world.allied(unit.owner, owner)
                 ? obstacle::not_at_war
                 : step_obstacle(observer, actor, target.tile, true);
    case Action::home_city:
      return unit.home == city
                 ? obstacle::home_already
                 : unless(!observer.sees_inside(city) || has_slots_for(game, city, unit.type),
                          obstacle::no_unit_slots);
    case Action::upgrade_unit:
      return owner == unit.owner ? upgrade_obstacle(game, actor) : obstacle::not_own_city;
    case Action::airlift_unit: return airlift_obstacle(observer, actor, target.tile);
    default: return {};
  }
}

}  // namespace

bool can_land_at(const FogObserver& observer, UnitId unit, TileId tile) {
  const GameFacts& game = observer.game();
  return observer.can_exist_at(game.unit(unit).type, tile) != Truth::no ||
         (game.rules().movement.paradrop_to_transport && transport_for(observer, unit, tile));
}

std::optional<Obstacle> hard_requirement_obstacle(const FogObserver& observer, UnitId actor,
                                                  Action action, const ActionTargetChoice& target) {
  const GameFacts& game = observer.game();
  const PlayerId player = game.unit(actor).owner;
  switch (action) {
    case Action::disband_unit:
    case Action::sabotage_unit:
    case Action::sabotage_unit_escape:
    case Action::expel_unit: return {};
    case Action::bribe_unit:
      return unless(may_acquire(game, player, target.unit), obstacle::cannot_own_unit);
    case Action::heal_unit:
      return unless(game.unit(target.unit).hit_points < game.world.type_of(target.unit).hit_points,
                    obstacle::unit_unhurt);
    case Action::capture_units: return capture_obstacle(observer, player, target.tile);
    case Action::found_city: return site_obstacle(observer, target.tile);
    case Action::explode_nuclear: return nuclear_obstacle(observer, actor, target.tile);
    case Action::bombard: return bombard_obstacle(observer, actor, target.tile);
    case Action::attack: return attack_obstacle(observer, actor, target.tile);
    case Action::paradrop_unit: return paradrop_obstacle(observer, actor, target.tile);
    default:
      return observer.city(target.tile) ? city_action_obstacle(observer, actor, action, target)
                                        : obstacle::no_known_city_there;
  }
}

}  // namespace civrules
