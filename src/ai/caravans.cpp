#include "ai/caravans.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

constexpr int caravan_review_period = 10;
/// In steps: further than this, the wonder may be done before help comes.
constexpr int wonder_reach = 8;

bool has_room_for_route(const game::View& view, CityId city) {
  return static_cast<int>(view.city(city).routes.size()) <
         view.effect(EffectType::max_trade_routes, view.context(city));
}

bool needs_help(const Seat& seat, const Town& town, int shields) {
  const game::CityData& data = seat.view.data(town.id);
  const BuildingId building = data.production.building;
  return building && seat.rules.buildings[building].is_wonder() &&
         data.shield_stock + shields <= seat.view.cost(town.id, building);
}

/// Goes to the town, and acts if it is near enough. False if it can do neither.
bool visit(const Seat& seat, UnitId caravan, const Town& town, Action action) {
  return seat.act(caravan, action, {town.tile}) ||
         (seat.distance(seat.tile_of(caravan), town.tile) > 1 && seat.send(caravan, town.tile));
}

void direct_caravan(const Seat& seat, Realm& realm, UnitId caravan) {
  const game::View& view = seat.view;
  const TileId here = seat.tile_of(caravan);
  const Town* builder = realm.nearest_town(here, [&](const Town& town) {
    return town.region == view.region(here) && seat.distance(here, town.tile) <= wonder_reach &&
           needs_help(seat, town, view.type_of(caravan).build_cost / 2);
  });
  if (builder != nullptr && visit(seat, caravan, *builder, Action::help_wonder)) {
    return;
  }
  if (seat.own_city_at(here) && seat.act(caravan, Action::establish_trade_route, {here})) {
    return;
  }
  const CityId home_id = view.unit(caravan).home;
  const Town* home = home_id ? realm.town_at(view.city(home_id).tile) : nullptr;
  const Town* partner = home != nullptr ? trade_partner(seat, realm, *home) : nullptr;
  if (partner != nullptr && visit(seat, caravan, *partner, Action::establish_trade_route)) {
    return;
  }
  if (!seat.own_city_at(here) ||
      !(seat.act(caravan, Action::enter_marketplace, {here}) || seat.dismiss(caravan))) {
    retire_to_town(seat, realm, caravan);
  }
}

}  // namespace

const Town* trade_partner(const Seat& seat, const Realm& realm, const Town& home) {
  const game::View& view = seat.view;
  if (seat.rules.trade.routes[RouteKind::national].pct <= 0 || !has_room_for_route(view, home.id)) {
    return nullptr;
  }
  const std::vector<TradeRoute>& routes = view.city(home.id).routes;
  Best<const Town*> best;
  for (const Town& town : realm.towns) {
    if (town.id != home.id && town.region == home.region && view.owns(town.id) &&
        view.grid().grid_distance(home.tile, town.tile) >= view.settings()[Setting::trademindist] &&
        std::ranges::count(routes, town.id, &TradeRoute::partner) == 0 &&
        has_room_for_route(view, town.id)) {
      best.offer(&town, 2 * town.size - seat.distance(home.tile, town.tile));
    }
  }
  return best.choice;
}

void direct_caravans(const Seat& seat, Realm& realm) {
  for (const UnitId caravan : realm.units[Job::caravan]) {
    if (seat.wants_thought(caravan, caravan_review_period)) {
      direct_caravan(seat, realm, caravan);
    }
  }
}

}  // namespace civrules::ai
