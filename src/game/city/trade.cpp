#include "game/city/trade.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "engine/evaluate.hpp"
#include "game/bounds.hpp"
#include "game/city/figures.hpp"
#include "game/city/tile_output.hpp"
#include "game/map/vision.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "mechanics/portable_math.hpp"

namespace civrules::game {
namespace {

constexpr int max_routes = 5;

const RouteRules& route_rules(const Game& game, CityId a, CityId b) {
  const City& first = game.city(a);
  const City& second = game.city(b);
  RouteKind kind = RouteKind::national;
  if (first.owner != second.owner) {
    switch (game.world.stance(first.owner, second.owner).state) {
      case DiplomaticState::alliance: kind = RouteKind::ally; break;
      case DiplomaticState::war: kind = RouteKind::enemy; break;
      case DiplomaticState::team: kind = RouteKind::team; break;
      default: kind = RouteKind::international; break;
    }
  }
  const Regions& regions = game.world.regions();
  const bool overseas = regions.number(first.tile) != regions.number(second.tile);
  // Each kind is followed by its intercontinental form.
  return game.rules().trade.routes[static_cast<RouteKind>(index_of(kind) + (overseas ? 1 : 0))];
}

bool is_active(const Game& game, CityId a, CityId b) {
  return route_rules(game, a, b).cancelling == RouteCancelling::active || can_trade(game, a, b);
}

/// Blends a distance with what it would be on a map 40 tiles across, as the setting asks.
int weighted_distance(const Game& game, int distance) {
  const int relative_pct = game.settings()[Setting::tradeworldrelpct];
  const int span = std::max(game.grid().width(), game.grid().height());
  return ((100 - relative_pct) * distance + relative_pct * (distance * 40 / span)) / 100;
}

int weighted_steps(const Game& game, CityId a, CityId b) {
  return weighted_distance(game, game.grid().step_distance(game.city(a).tile, game.city(b).tile));
}

int base_value(const Game& game, CityId a, CityId b) {
  const bool simple = game.settings().choice<TradeRevenueStyle>(Setting::trade_revenue_style) ==
                      TradeRevenueStyle::simple;
  const int raw = simple ? 3 * (citizen_output(game, a)[Output::trade] +
                                citizen_output(game, b)[Output::trade] + 4)
                         : weighted_steps(game, a, b) + game.city(a).size + game.city(b).size;
  return raw * route_rules(game, a, b).pct / 100 / 12;
}

/// The partners that the city must give up for a route of that value. Nothing if it will not.
std::optional<std::vector<CityId>> routes_to_give_up(const Game& game, CityId city, int value) {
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

void close_route(Game& game, CityId a, CityId b) {
  for (const auto& ends : {std::pair(a, b), std::pair(b, a)}) {
    std::erase_if(game.world.details(ends.first).routes,
                  [&](const TradeRoute& route) { return route.partner == ends.second; });
  }
}

void open_route(Game& game, CityId from, CityId to, GoodsId goods) {
  const int value = base_value(game, from, to);
  for (const CityId city : {from, to}) {
    for (const CityId partner :
         routes_to_give_up(game, city, value).value_or(std::vector<CityId>())) {
      close_route(game, city, partner);
    }
  }
  const bool both_ways = game.rules().goods[goods].flags.contains(GoodsFlag::bidirectional);
  game.world.details(from).routes.push_back(
      {to, both_ways ? RouteDirection::bidirectional : RouteDirection::from, goods});
  game.world.details(to).routes.push_back(
      {from, both_ways ? RouteDirection::bidirectional : RouteDirection::to, goods});
}

/// The trade of the centre, the best tiles and the routes.
int greatest_trade(const Game& game, CityId city) {
  const TileValuer value(game, city);
  std::vector<int> tiles;
  for (const TileId tile : city_tiles(game, city)) {
    if (tile != game.city(city).tile && can_work_within_radius(game, city, tile)) {
      tiles.push_back(value(tile)[Output::trade]);
    }
  }
  std::ranges::sort(tiles, std::greater());
  tiles.resize(static_cast<std::size_t>(game.city(city).size));
  int total =
      std::accumulate(tiles.begin(), tiles.end(), value(game.city(city).tile)[Output::trade]);
  for (const TradeRoute& route : game.city(city).routes) {
    total += base_value(game, city, route.partner);
  }
  return total;
}

int plain_revenue(const Game& game, CityId from, CityId to) {
  if (game.settings().choice<CaravanBonusStyle>(Setting::caravan_bonus_style) ==
      CaravanBonusStyle::classic) {
    const int distance = game.grid().grid_distance(game.city(from).tile, game.city(to).tile);
    const int trade = city_figures(game, from).surplus[Output::trade] +
                      city_figures(game, to).surplus[Output::trade];
    return (weighted_distance(game, distance) + 10) * trade / 24;
  }
  const int trade = greatest_trade(game, from) + greatest_trade(game, to);
  const double root = 2 * portable_log(std::max(1, weighted_steps(game, from, to) + 20 + trade));
  return static_cast<int>(root * root);
}

int revenue_of(const Game& game, CityId from, CityId to, GoodsId goods, Action action) {
  Context context = game.world.context(from);
  context.other_player = game.city(to).owner;
  context.action = id_of(action);
  const int share = plain_revenue(game, from, to) * game.rules().goods[goods].onetime_pct / 100;
  const double factor =
      portable_exp2(game.effect(EffectType::trade_revenue_bonus, context) / 1000.0);
  return share <= 0 ? 0 : as_amount(game, std::ceil(share * factor));
}

void pay_revenue(Game& game, CityId from, CityId to, int revenue) {
  const PlayerId trader = game.city(from).owner;
  const RouteBonus bonus = route_rules(game, from, to).bonus;
  const int gold = bonus == RouteBonus::gold || bonus == RouteBonus::both ? revenue : 0;
  const int bulbs = bonus == RouteBonus::science || bonus == RouteBonus::both ? revenue : 0;
  game.tell(from, "Goods from {} have reached {}, and bring {} gold and {} bulbs.", game.name(to),
            gold, bulbs);
  add_gold(game, trader, gold);
  if (bulbs > 0) {
    add_bulbs(game, trader, bulbs);
    complete_research(game, trader);
  }
}

bool is_depleted(const Game& game, CityId city, const TradeRoute& route) {
  if (!route.goods || route.direction == RouteDirection::to) {
    return false;
  }
  const Goods& goods = game.rules().goods[route.goods];
  return goods.flags.contains(GoodsFlag::depletes) &&
         !holds(game.world, goods.reqs, game.world.context(city));
}

}  // namespace

bool can_trade(const Game& game, CityId a, CityId b) {
  const City& first = game.city(a);
  const City& second = game.city(b);
  return a != b && route_rules(game, a, b).pct > 0 &&
         (first.owner != second.owner || game.grid().grid_distance(first.tile, second.tile) >=
                                             game.settings()[Setting::trademindist]);
}

int route_value(const Game& game, CityId city, const TradeRoute& route) {
  const int base = is_active(game, city, route.partner) ? base_value(game, city, route.partner) : 0;
  if (!route.goods) {
    return base;
  }
  const Goods& goods = game.rules().goods[route.goods];
  return base * (route.direction == RouteDirection::to ? goods.to_pct : goods.from_pct) / 100;
}

Obstacle route_obstacle(const Game& game, CityId from, CityId to) {
  if (!can_trade(game, from, to)) {
    return "its home city cannot trade with that one";
  }
  if (std::ranges::count(game.city(from).routes, to, &TradeRoute::partner) > 0) {
    return "the two cities have a route already";
  }
  const int value = base_value(game, from, to);
  return unless(routes_to_give_up(game, from, value) && routes_to_give_up(game, to, value),
                "one of the cities has no room for the route");
}

GoodsId pick_goods(Game& game, UnitId unit) {
  const CityId home = game.unit(unit).home;
  if (!home) {
    return {};
  }
  Context context = game.world.context(home);
  context.unit = unit;
  std::vector<GoodsId> possible = copy_of(game.rules().goods.ids());
  std::erase_if(possible, [&](GoodsId id) {
    return !holds(game.world, game.rules().goods[id].reqs, context);
  });
  return possible.empty() ? GoodsId() : game.state.random.cities.pick(possible);
}

bool deliver_goods(Game& game, UnitId caravan, CityId to, bool with_route) {
  const CityId from = game.unit(caravan).home;
  const GoodsId carried = game.data(caravan).goods;
  const GoodsId goods =
      game.rules().trade.goods_chosen_on_arrival || !carried ? pick_goods(game, caravan) : carried;
  if (!goods) {
    game.tell(caravan, "Your {} has no goods to sell.");
    return false;
  }
  const int revenue =
      revenue_of(game, from, to, goods,
                 with_route ? Action::establish_trade_route : Action::enter_marketplace);
  if (with_route) {
    open_route(game, from, to, goods);
    reveal(game, game.city(to).owner, game.city(from).tile);
  }
  pay_revenue(game, from, to, revenue);
  return true;
}

void mark_active_routes(Game& game, CityId city) {
  for (TradeRoute& route : game.world.details(city).routes) {
    route.active = is_active(game, city, route.partner);
  }
}

void review_routes(Game& game, CityId city) {
  mark_active_routes(game, city);
  for (const TradeRoute& route : copy_of(game.city(city).routes)) {
    const bool cancelled = !route.active && route_rules(game, city, route.partner).cancelling ==
                                                RouteCancelling::cancel;
    if (cancelled || is_depleted(game, city, route)) {
      close_route(game, city, route.partner);
      game.tell(city, "The trade between {} and {} has ended.", game.name(route.partner));
    }
  }
}

}  // namespace civrules::game
