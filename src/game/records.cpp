#include "game/records.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "game/city/buildings.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/city/workers.hpp"
#include "game/setup_checks.hpp"
#include "game/unit/work.hpp"
#include "mechanics/unit/activities.hpp"
#include "mechanics/unit/transport.hpp"

namespace civrules::game {
namespace {

void assign(bool& field, std::optional<bool> given) {
  field = given.value_or(field);
}

/// Clamps a value. One from a save is corrected silently, as Freeciv does; one from an outcome is
/// the author's mistake, and gets a warning.
int clamped(const Game& game, std::string_view column, int given, int least, int most) {
  const int taken = std::clamp(given, least, most);
  if (taken != given && game.events.outcome_under_way()) {
    report_limit(game, fmt::format("its {} of {} is beyond the limit of {}", column, given, taken));
  }
  return taken;
}

void assign(const Game& game, std::string_view column, int& field, std::optional<int> given,
            int least = 0, int most = max_stock) {
  field = given ? clamped(game, column, *given, least, most) : field;
}

void assign(PlayerId& field, std::optional<int> number, const Game& game) {
  field = number && game.world.has(PlayerId(*number)) ? PlayerId(*number) : field;
}

void assign_task(Game& game, UnitId unit, const UnitRecord& record) {
  if (!record.activity) {
    return;
  }
  const Activity activity = *record.activity;
  abandon_task(game, unit);
  if (activity == Activity::explore) {
    game.data(unit).order = StandingOrder::explore;
  } else if (activity == Activity::fortified || activity == Activity::sentry) {
    game.world.details(unit).activity = activity;
  } else if (const TileId tile = game.unit(unit).tile; is_terrain_work(activity) ||
                                                       activity == Activity::fortifying ||
                                                       activity == Activity::convert) {
    set_task(game, unit, resolve_task(game, unit, tile, {activity, record.activity_target}));
    assign(game, "activity_count", game.data(unit).activity_points, record.activity_points);
  }
}

void assign_home(Game& game, UnitId unit, std::optional<int> number) {
  if (!number) {
    return;
  }
  const CityId home(*number);
  if (*number == 0) {
    game.world.set_home(unit, {});
  } else if (game.world.has(home) && game.city(home).owner == game.unit(unit).owner) {
    game.world.set_home(unit, home);
  }
}

void assign_buildings(Game& game, CityId city, const BuildingSet& wanted) {
  const PlayerId owner = game.city(city).owner;
  for (const BuildingId id : game.city(city).buildings - wanted) {
    game.world.set_building(city, id, false);
  }
  for (const BuildingId id : wanted - game.city(city).buildings) {
    const bool is_small_wonder = game.rules().buildings[id].genus == BuildingGenus::small_wonder;
    if (const CityId former = is_small_wonder ? game.world.city_with(owner, id) : CityId()) {
      game.world.set_building(former, id, false);
    }
    if (!stands_elsewhere(game, city, id)) {
      game.world.set_building(city, id, true);
    }
  }
}

void assign_citizens(Game& game, CityId city, const CityRecord& record) {
  if (record.size) {
    game.world.set_size(city, std::clamp(*record.size, 1, limits::city_size));
  }
  for (const auto& [kind, count] : record.specialists) {
    assign(game, "count of specialists", game.data(city).specialists[kind], count, 0,
           game.city(city).size);
  }
  if (!record.citizens.empty()) {
    game.world.details(city).foreigners.clear();
  }
  for (const auto& [number, count] : record.citizens) {
    if (game.world.has(PlayerId(number))) {
      const int natives = game.city(city).citizens_of(game.city(city).owner);
      const bool is_foreign = PlayerId(number) != game.city(city).owner;
      add_foreigners(game, city, PlayerId(number),
                     is_foreign ? clamped(game, "count of citizens", count, 0, natives) : count);
    }
  }
}

void set_route(Game& game, CityId city, const TradeRoute& route) {
  std::vector<TradeRoute>& routes = game.world.details(city).routes;
  std::erase_if(routes, [&](const TradeRoute& each) { return each.partner == route.partner; });
  routes.push_back(route);
}

TradeRouteDirection reversed(TradeRouteDirection direction) {
  if (direction == TradeRouteDirection::bidirectional) {
    return direction;
  }
  return direction == TradeRouteDirection::from ? TradeRouteDirection::to
                                                : TradeRouteDirection::from;
}

void assign_routes(Game& game, CityId city, const CityRecord& record) {
  for (const auto& [number, direction, goods] : record.routes) {
    if (const CityId partner(number); game.world.has(partner) && partner != city && goods) {
      set_route(game, city, {partner, direction, goods});
      set_route(game, partner, {city, reversed(direction), goods});
    }
  }
}

void assign_production(Game& game, CityId city, const CityRecord& record) {
  CityData& data = game.data(city);
  if (record.production) {
    data.production = BuildItem::of(*record.production);
  }
  if (record.production || record.shield_stock) {
    set_shields(game, city,
                clamped(game, "shield_stock",
                        record.shield_stock.value_or(game.city(city).shield_stock), 0, max_stock));
  }
  if (record.changed_from) {
    data.shield_origin.original = BuildItem::of(*record.changed_from);
  }
  assign(game, "before_change_shields", data.shield_origin.stock, record.before_change_shields);
  assign(game, "caravan_shields", data.shield_origin.from_caravans, record.caravan_shields);
  assign(game, "disbanded_shields", data.shield_origin.from_disbanding, record.disbanded_shields);
  assign(game, "last_turns_shield_surplus", data.shield_origin.last_surplus,
         record.last_shield_surplus);
  if (!record.worklist.empty()) {
    data.worklist.clear();
    std::ranges::transform(record.worklist, std::back_inserter(data.worklist), BuildItem::of);
  }
}

}  // namespace

void apply_record(Game& game, UnitId unit, const UnitRecord& record) {
  const UnitType& type = game.world.type_of(unit);
  UnitDetails& details = game.world.details(unit);
  UnitData& data = game.data(unit);
  assign(game, "veteran", details.veteran, record.veteran, 0,
         static_cast<int>(type.veteran_levels.size()) - 1);
  assign(game, "hp", details.hit_points, record.hit_points, 1, type.hit_points);
  assign(game, "moves", details.moves, record.moves);
  assign(game, "born", details.turn_born, record.born);
  assign(game, "born", details.turn_formed, record.born);
  assign(details.moved, record.moved);
  assign(game, "fuel", data.fuel, record.fuel, std::min(1, type.fuel), type.fuel);
  assign(data.paradropped, record.paradropped);
  assign(data.nationality, record.nationality, game);
  data.goods = record.carrying ? record.carrying : data.goods;
  assign_home(game, unit, record.home_city);
  if (const UnitId transport(record.transported_by.value_or(-1));
      game.world.has(transport) && game.unit(transport).tile == game.unit(unit).tile &&
      can_board(game, unit, transport)) {
    game.world.set_transport(unit, transport);
  }
  assign_task(game, unit, record);
}

void apply_record(Game& game, CityId city, const CityRecord& record) {
  CityDetails& details = game.world.details(city);
  CityData& data = game.data(city);
  if (record.name && !check_name(*record.name) && !find_city(game, *record.name)) {
    game.set_name(city, *record.name);
  }
  assign_citizens(game, city, record);
  if (record.buildings) {
    assign_buildings(game, city, *record.buildings);
  }
  assign_routes(game, city, record);
  assign_production(game, city, record);
  const int radius_sq = record.radius_sq.value_or(details.radius_sq);
  set_radius(game, city, clamped(game, "city_radius_sq", radius_sq, 1, max_stock));

  assign(details.founder, record.founder, game);
  assign(game, "history", details.history, record.history);
  assign(game, "turn_founded", details.turn_founded, record.turn_founded);
  assign(game, "food_stock", game.world.details(city).food_stock, record.food_stock);
  assign(data.was_happy, record.was_happy);
  assign(game, "rapture", data.rapture_turns, record.rapture_turns);
  assign(game, "anarchy", data.disorder_turns, record.disorder_turns);
  assign(game, "turn_plague", data.turn_plague, record.turn_plague, -1);
  assign(game, "turn_last_built", data.turn_last_built, record.turn_last_built);
  assign(game, "airlift", data.airlifts, record.airlifts);
  assign(game, "steal", data.tech_thefts, record.tech_thefts);
  assign(data.did_buy, record.did_buy);
  assign(data.did_sell, record.did_sell);
  details.status.set(CityStatus::celebration, data.rapture_turns > 0);
  details.status.set(CityStatus::disorder, data.disorder_turns > 0);
}

}  // namespace civrules::game
