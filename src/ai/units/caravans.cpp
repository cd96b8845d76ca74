#include "ai/units/caravans.hpp"

#include <algorithm>

#include "ai/units/return_to_city.hpp"

namespace civrules::ai {
namespace {

constexpr int caravan_review_period = 10;
/// In steps: further than this, the wonder may be done before help comes.
constexpr int wonder_reach = 8;

bool has_room_for_route(const game::View& view, CityId city) {
  return static_cast<int>(view.city(city).routes.size()) <
         view.effect(EffectType::max_trade_routes, view.context(city));
}

bool needs_help(const ActingPlayer& player, const SurveyedCity& city, int shields) {
  const game::CityData& data = player.view.data(city.id);
  const BuildingId building = data.production.building;
  return building && player.rules.buildings[building].is_wonder() &&
         player.view.city(city.id).shield_stock + shields <= player.view.cost(city.id, building);
}

/// Goes to the city, and acts if it is near enough. False if it can do neither.
bool approach_or_act(const ActingPlayer& player, UnitId caravan, const SurveyedCity& city,
                     Action action) {
  return player.act(caravan, action, {city.tile}) ||
         (player.distance(player.tile_of(caravan), city.tile) > 1 &&
          player.send(caravan, city.tile));
}

void direct_caravan(const ActingPlayer& player, EmpireSurvey& empire, UnitId caravan) {
  const game::View& view = player.view;
  const TileId here = player.tile_of(caravan);
  const SurveyedCity* builder = empire.nearest_city(here, [&](const SurveyedCity& city) {
    return city.region == view.region(here) && player.distance(here, city.tile) <= wonder_reach &&
           needs_help(player, city, view.type_of(caravan).build_cost / 2);
  });
  if (builder != nullptr && approach_or_act(player, caravan, *builder, Action::help_wonder)) {
    return;
  }
  if (player.own_city_at(here) && player.act(caravan, Action::establish_trade_route, {here})) {
    return;
  }
  const CityId home_id = view.unit(caravan).home;
  const SurveyedCity* home = home_id ? empire.city_at(view.city(home_id).tile) : nullptr;
  const SurveyedCity* partner = home != nullptr ? trade_partner(player, empire, *home) : nullptr;
  if (partner != nullptr &&
      approach_or_act(player, caravan, *partner, Action::establish_trade_route)) {
    return;
  }
  if (!player.own_city_at(here) ||
      !(player.act(caravan, Action::enter_marketplace, {here}) || player.disband(caravan))) {
    return_to_city(player, empire, caravan);
  }
}

}  // namespace

const SurveyedCity* trade_partner(const ActingPlayer& player, const EmpireSurvey& empire,
                                  const SurveyedCity& home) {
  const game::View& view = player.view;
  if (player.rules.trade.routes[TradeRouteKind::national].pct <= 0 ||
      !has_room_for_route(view, home.id)) {
    return nullptr;
  }
  const std::vector<TradeRoute>& routes = view.city(home.id).routes;
  BestChoice<const SurveyedCity*> best;
  for (const SurveyedCity& city : empire.cities) {
    if (city.id != home.id && city.region == home.region && view.owns(city.id) &&
        view.grid().grid_distance(home.tile, city.tile) >= view.settings()[Setting::trademindist] &&
        std::ranges::count(routes, city.id, &TradeRoute::partner) == 0 &&
        has_room_for_route(view, city.id)) {
      best.offer(&city, 2 * city.size - player.distance(home.tile, city.tile));
    }
  }
  return best.choice;
}

void direct_caravans(const ActingPlayer& player, EmpireSurvey& empire) {
  for (const UnitId caravan : empire.units[UnitCategory::caravan]) {
    if (player.needs_review(caravan, caravan_review_period)) {
      direct_caravan(player, empire, caravan);
    }
  }
}

}  // namespace civrules::ai
