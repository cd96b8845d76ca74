#include "game/unit/action_limits.hpp"

#include <algorithm>

#include "engine/evaluate.hpp"
#include "engine/habitat.hpp"
#include "engine/standing.hpp"
#include "game/city/buildable.hpp"
#include "game/city/conquest.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/trade.hpp"
#include "game/map/vision.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/research.hpp"
#include "game/unit/combat.hpp"
#include "game/unit/movement.hpp"
#include "game/unit/recovery.hpp"
#include "game/unit/transport.hpp"

namespace civrules::game {
namespace {

constexpr std::string_view not_at_war = "you are not at war with them";

Obstacle theft_obstacle(const Game& game, PlayerId thief, PlayerId victim, TechId tech) {
  if (!has_embassy(game.world, thief, victim)) {
    return "without an embassy you cannot tell what they know";
  }
  return unless(tech && is_stealable(game, thief, victim, tech), "name a tech that you can steal");
}

Obstacle join_obstacle(const Game& game, UnitId actor, CityId city) {
  const int size = game.city(city).size + game.world.type_of(actor).pop_cost;
  return unless(size <= game.rules().city.add_to_size_limit && may_reach_size(game, city, size),
                "the city cannot take in more citizens");
}

Obstacle paradrop_obstacle(const Game& game, UnitId actor, TileId tile) {
  const Unit& unit = game.unit(actor);
  const UnitType& type = game.world.type_of(actor);
  if (game.data(actor).paradropped ||
      unit.moves < type.paradrop_moves_needed * game.rules().movement.fragments) {
    return "it must be rested to jump";
  }
  if (game.grid().step_distance(unit.tile, tile) > type.paradrop_range) {
    return "the target is too far away";
  }
  if (!knows(game, unit.owner, tile)) {
    return "you do not know that tile";
  }
  if (is_closed_border(game, unit.owner, unit.type, known_owner(game, unit.owner, tile))) {
    return "a peace treaty closes that territory to it";
  }
  if (!sees(game, unit.owner, tile)) {
    return {};
  }
  const CityId city = game.tile(tile).city;
  if (sees_stranger(game, unit.owner, tile) ||
      (city && under_truce(game, unit.owner, game.city(city).owner))) {
    return "another player holds that tile";
  }
  return unless(can_land_at(game, actor, tile), "it cannot land there");
}

Obstacle airlift_obstacle(const Game& game, UnitId actor, CityId to) {
  const Unit& unit = game.unit(actor);
  const CityId from = game.tile(unit.tile).city;
  const auto allows = [&](AirliftStyle style) {
    return game.settings().includes(Setting::airliftingstyle, style);
  };
  const auto serves = [&](CityId city, AirliftStyle for_allies) {
    const PlayerId owner = game.city(city).owner;
    return owner == unit.owner || (allows(for_allies) && game.world.allied(owner, unit.owner));
  };
  if (!from || !serves(from, AirliftStyle::from_allies) || !serves(to, AirliftStyle::to_allies)) {
    return "an airlift goes from one of your cities to another";
  }
  if (!can_exist_at(game.world, unit.type, game.city(to).tile) ||
      !is_friendly(game, unit.owner, game.city(to).tile)) {
    return "it could not stay there";
  }
  return unless(game.data(from).airlifts > 0 &&
                    (game.data(to).airlifts > 0 || allows(AirliftStyle::destination_unlimited)),
                "both cities need an airlift to spare");
}

Obstacle nuclear_obstacle(const Game& game, UnitId actor, TileId tile) {
  const Unit& unit = game.unit(actor);
  const Tile& target = game.tile(tile);
  if (tile == unit.tile) {
    return {};
  }
  if (unit.moves == 0) {
    return "it has no moves left";
  }
  if (std::ranges::any_of(target.units, [&](UnitId each) {
        return under_truce(game, unit.owner, game.unit(each).owner);
      })) {
    return not_at_war;
  }
  return unless(target.city ? at_war(game, unit.owner, game.city(target.city).owner)
                            : !attack_obstacle(game, actor, tile),
                "there is no enemy to strike there");
}

Obstacle bombard_obstacle(const Game& game, UnitId actor, TileId tile) {
  const Tile& target = game.tile(tile);
  if (target.city && !at_war(game, game.unit(actor).owner, game.city(target.city).owner)) {
    return not_at_war;
  }
  return unless(std::ranges::any_of(target.units,
                                    [&](UnitId each) { return is_reachable(game, actor, each); }),
                "it cannot reach the units there");
}

bool may_acquire(const Game& game, PlayerId player, UnitId unit) {
  return game.unit(unit).owner != player && !has_unique(game, player, game.unit(unit).type);
}

Obstacle capture_obstacle(const Game& game, PlayerId captor, TileId tile) {
  if (game.tile(tile).city) {
    return "units in a city cannot be captured";
  }
  return unless(std::ranges::all_of(game.tile(tile).units,
                                    [&](UnitId each) { return may_acquire(game, captor, each); }),
                "you cannot have those units");
}

Obstacle city_action_obstacle(const Game& game, UnitId actor, Action action, const Target& target) {
  const Unit& unit = game.unit(actor);
  const CityId city = game.tile(target.tile).city;
  const PlayerId owner = game.city(city).owner;
  const CityData& data = game.data(city);
  switch (action) {
    case Action::establish_embassy:
    case Action::establish_embassy_stay:
      return unless(owner != unit.owner && !game.world.stance(unit.owner, owner).embassy,
                    "you have an embassy with them already");
    case Action::steal_gold:
    case Action::steal_gold_escape: return unless(game.data(owner).gold > 0, "they have no gold");
    case Action::targeted_steal_tech:
    case Action::targeted_steal_tech_escape_expected:
      return theft_obstacle(game, unit.owner, owner, target.tech);
    case Action::incite_city:
    case Action::incite_city_escape: return unless(owner != unit.owner, "the city is yours");
    case Action::establish_trade_route:
      return unit.home ? route_obstacle(game, unit.home, city) : "it has no home city";
    case Action::enter_marketplace:
      return unless(unit.home && can_trade(game, unit.home, city),
                    "its home city cannot trade with that one");
    case Action::help_wonder:
    case Action::recycle_unit:
      return unless(data.production && data.shield_stock < build_cost(game, city, data.production),
                    "the city needs no more shields");
    case Action::join_city: return join_obstacle(game, actor, city);
    case Action::conquer_city:
      return game.world.allied(unit.owner, owner) ? not_at_war
                                                  : step_obstacle(game, actor, target.tile, true);
    case Action::home_city:
      return unit.home == city ? "that is its home already"
                               : unless(has_slots_for(game, city, unit.type),
                                        "the city cannot support more such units");
    case Action::upgrade_unit:
      return owner == unit.owner ? upgrade_obstacle(game, actor) : "the city is not yours";
    case Action::airlift_unit: return airlift_obstacle(game, actor, city);
    default: return {};
  }
}

}  // namespace

bool can_land_at(const Game& game, UnitId unit, TileId tile) {
  return can_exist_at(game.world, game.unit(unit).type, tile) ||
         (game.rules().movement.paradrop_to_transport && transport_for(game, unit, tile));
}

Obstacle fixed_obstacle(const Game& game, UnitId actor, Action action, const Target& target) {
  const PlayerId player = game.unit(actor).owner;
  switch (action) {
    case Action::disband_unit:
    case Action::sabotage_unit:
    case Action::sabotage_unit_escape:
    case Action::expel_unit: return {};
    case Action::bribe_unit:
      return unless(may_acquire(game, player, target.unit), "you cannot have that unit");
    case Action::heal_unit:
      return unless(game.unit(target.unit).hit_points < game.world.type_of(target.unit).hit_points,
                    "that unit is unhurt");
    case Action::capture_units: return capture_obstacle(game, player, target.tile);
    case Action::found_city: return site_obstacle(game, target.tile);
    case Action::explode_nuclear: return nuclear_obstacle(game, actor, target.tile);
    case Action::bombard: return bombard_obstacle(game, actor, target.tile);
    case Action::attack: return attack_obstacle(game, actor, target.tile);
    case Action::paradrop_unit: return paradrop_obstacle(game, actor, target.tile);
    default:
      return game.tile(target.tile).city ? city_action_obstacle(game, actor, action, target)
                                         : "you know of no city there";
  }
}

}  // namespace civrules::game
