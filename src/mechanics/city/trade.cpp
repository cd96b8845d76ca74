#include "mechanics/city/trade.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "mechanics/caps.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/city/tile_output.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/portable_math.hpp"

namespace civrules {
namespace {

constexpr int max_routes = 5;

/// Blends a distance with what it would be on a map 40 tiles across, as the setting asks.
int weighted_distance(const GameFacts& game, int distance) {
  const int relative_pct = game.settings()[Setting::tradeworldrelpct];
  const int span = std::max(game.grid().width(), game.grid().height());
  return ((100 - relative_pct) * distance + relative_pct * (distance * 40 / span)) / 100;
}

int weighted_steps(const GameFacts& game, CityId a, CityId b) {
  return weighted_distance(game, game.grid().step_distance(game.city(a).tile, game.city(b).tile));
}

/// The most trade that the city could make from its centre, its best tiles and its routes.
int greatest_trade(const GameFacts& game, CityId city) {
  const TileOutputCalculator value(game, city);
  std::vector<int> tiles;
  for (const TileId tile : city_tiles(game, city)) {
    if (tile != game.city(city).tile && can_work_within_radius(game, city, tile)) {
      tiles.push_back(value(tile)[OutputType::trade]);
    }
  }
  std::ranges::sort(tiles, std::greater());
  tiles.resize(static_cast<std::size_t>(game.city(city).size));
  int total =
      std::accumulate(tiles.begin(), tiles.end(), value(game.city(city).tile)[OutputType::trade]);
  for (const TradeRoute& route : game.city(city).routes) {
    total += base_route_value(game, city, route.partner);
  }
  return total;
}

/// The one-time revenue before the goods and Trade_Revenue_Bonus scale it.
int plain_revenue(const GameFacts& game, CityId from, CityId to) {
  const TileId start = game.city(from).tile;
  const TileId end = game.city(to).tile;
  const auto greatest = [&] { return greatest_trade(game, from) + greatest_trade(game, to); };
  switch (game.settings().choice<CaravanBonusStyle>(Setting::caravan_bonus_style)) {
    case CaravanBonusStyle::classic: {
      const int trade = city_figures(game, from).surplus[OutputType::trade] +
                        city_figures(game, to).surplus[OutputType::trade];
      return (weighted_distance(game, game.grid().grid_distance(start, end)) + 10) * trade / 24;
    }
    // Freeciv21 does not weigh the distance by the size of the map.
    case CaravanBonusStyle::linear:
      return (game.grid().step_distance(start, end) + 10) * greatest() / 24;
    case CaravanBonusStyle::distance: return game.grid().step_distance(start, end) + 10;
    case CaravanBonusStyle::logarithmic: break;
  }
  const double root =
      2 * portable_log(std::max(1, weighted_steps(game, from, to) + 20 + greatest()));
  return static_cast<int>(root * root);
}

}  // namespace

const TradeRouteRules& route_rules(const GameFacts& game, CityId a, CityId b) {
  const City& first = game.city(a);
  const City& second = game.city(b);
  TradeRouteKind kind = TradeRouteKind::national;
  if (first.owner != second.owner) {
    switch (game.world.stance(first.owner, second.owner).state) {
      case DiplomaticState::alliance: kind = TradeRouteKind::ally; break;
      case DiplomaticState::war: kind = TradeRouteKind::enemy; break;
      case DiplomaticState::team: kind = TradeRouteKind::team; break;
      default: kind = TradeRouteKind::international; break;
    }
  }
  const MapRegions& regions = game.world.regions();
  const bool overseas = regions.number(first.tile) != regions.number(second.tile);
  // Each kind is followed by its intercontinental form.
  return game.rules()
      .trade.routes[static_cast<TradeRouteKind>(index_of(kind) + (overseas ? 1 : 0))];
}

bool can_trade(const GameFacts& game, CityId a, CityId b) {
  const City& first = game.city(a);
  const City& second = game.city(b);
  return a != b && route_rules(game, a, b).pct > 0 &&
         (first.owner != second.owner || game.grid().grid_distance(first.tile, second.tile) >=
                                             game.settings()[Setting::trademindist]);
}

bool is_route_active(const GameFacts& game, CityId a, CityId b) {
  return route_rules(game, a, b).cancelling == TradeRouteCancelling::active ||
         can_trade(game, a, b);
}

int base_route_value(const GameFacts& game, CityId a, CityId b) {
  const bool simple = game.settings().choice<TradeRevenueStyle>(Setting::trade_revenue_style) ==
                      TradeRevenueStyle::simple;
  const int raw = simple ? 3 * (citizen_output(game, a)[OutputType::trade] +
                                citizen_output(game, b)[OutputType::trade] + 4)
                         : weighted_steps(game, a, b) + game.city(a).size + game.city(b).size;
  return raw * route_rules(game, a, b).pct / 100 / 12;
}

int route_value(const GameFacts& game, CityId city, const TradeRoute& route) {
  if (!is_route_active(game, city, route.partner)) {
    return 0;
  }
  int pct = 100;
  if (route.goods) {
    const Goods& goods = game.rules().goods[route.goods];
    pct = route.direction == TradeRouteDirection::to ? goods.to_pct : goods.from_pct;
  }
  const int value = base_route_value(game, city, route.partner) * pct / 100;
  return pct > 0 ? std::max(value, game.rules().trade.min_route_value) : value;
}

std::optional<std::vector<CityId>> routes_to_give_up(const GameFacts& game, CityId city,
                                                     int value) {
  const int limit = std::clamp(game.effect(EffectType::max_trade_routes, city), 0, max_routes);
  std::vector<std::pair<int, CityId>> routes;
  for (const TradeRoute& route : game.city(city).routes) {
    routes.emplace_back(route_value(game, city, route), route.partner);
  }
  std::ranges::sort(routes);
  std::vector<CityId> dropped;
  int lost = 0;
  for (const auto& [worth, partner] : routes) {
    if (static_cast<int>(routes.size() - dropped.size()) >= limit) {
      dropped.push_back(partner);
      lost += worth;
    }
  }
  return limit > 0 && (dropped.empty() || lost < value) ? std::optional(dropped) : std::nullopt;
}

std::optional<Obstacle> route_obstacle(const GameFacts& game, CityId from, CityId to) {
  if (!can_trade(game, from, to)) {
    return obstacle::cannot_trade;
  }
  if (std::ranges::count(game.city(from).routes, to, &TradeRoute::partner) > 0) {
    return obstacle::route_exists;
  }
  const int value = base_route_value(game, from, to);
  return unless(routes_to_give_up(game, from, value) && routes_to_give_up(game, to, value),
                obstacle::no_room_for_route);
}

int caravan_revenue(const GameFacts& game, CityId from, CityId to, GoodsId goods, Action action,
                    UnitTypeId caravan) {
  Context context = game.world.context(from);
  context.other_player = game.city(to).owner;
  context.action = id_of(action);
  context.unit_type = game.rules().trade.bonus_sees_unit_type ? caravan : UnitTypeId();
  const int share = plain_revenue(game, from, to) * game.rules().goods[goods].onetime_pct / 100;
  const double factor =
      portable_exp2(game.effect(EffectType::trade_revenue_bonus, context) / 1000.0);
  if (share <= 0) {
    return 0;
  }
  const int exponent = game.effect(EffectType::trade_revenue_exponent, context);
  const double raised =
      exponent == 0 ? share : portable_exp(portable_log(share) * (1 + exponent / 1000.0));
  return as_amount(game, std::ceil(std::min<double>(raised, max_amount) * factor));
}

}  // namespace civrules
