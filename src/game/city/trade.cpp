#include "game/city/trade.hpp"

#include <utility>

#include "engine/conditions/evaluate.hpp"
#include "game/map/vision.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/player/research.hpp"
#include "mechanics/city/trade.hpp"

namespace civrules::game {
namespace {

void close_route(Game& game, CityId a, CityId b) {
  for (const auto& ends : {std::pair(a, b), std::pair(b, a)}) {
    std::erase_if(game.world.details(ends.first).routes,
                  [&](const TradeRoute& route) { return route.partner == ends.second; });
  }
}

void open_route(Game& game, CityId from, CityId to, GoodsId goods) {
  const int value = base_route_value(game, from, to);
  for (const CityId city : {from, to}) {
    for (const CityId partner :
         routes_to_give_up(game, city, value).value_or(std::vector<CityId>())) {
      close_route(game, city, partner);
    }
  }
  const bool both_ways = game.rules().goods[goods].flags.contains(GoodsFlag::bidirectional);
  game.world.details(from).routes.push_back(
      {to, both_ways ? TradeRouteDirection::bidirectional : TradeRouteDirection::from, goods});
  game.world.details(to).routes.push_back(
      {from, both_ways ? TradeRouteDirection::bidirectional : TradeRouteDirection::to, goods});
}

void pay_revenue(Game& game, CityId from, CityId to, int revenue) {
  const PlayerId trader = game.city(from).owner;
  const TradeRouteBonus bonus = route_rules(game, from, to).bonus;
  const int gold = bonus == TradeRouteBonus::gold || bonus == TradeRouteBonus::both ? revenue : 0;
  const int bulbs =
      bonus == TradeRouteBonus::science || bonus == TradeRouteBonus::both ? revenue : 0;
  tell_owner(game, news::goods_arrived, from, to, gold, bulbs);
  add_gold(game, trader, gold);
  if (bulbs > 0) {
    add_bulbs(game, trader, bulbs);
    if (game.rules().research.caravan_bulbs_are_free) {
      int& free_bulbs = game.research(trader).free_bulbs;
      free_bulbs = saturating_add(game, free_bulbs, bulbs);
    }
    complete_research(game, trader);
  }
}

bool is_depleted(const Game& game, CityId city, const TradeRoute& route) {
  if (!route.goods || route.direction == TradeRouteDirection::to) {
    return false;
  }
  const Goods& goods = game.rules().goods[route.goods];
  return goods.flags.contains(GoodsFlag::depletes) &&
         !holds(game.world, goods.reqs, game.world.context(city));
}

}  // namespace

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
    tell_owner(game, news::no_goods_to_sell, caravan);
    return false;
  }
  const int revenue = caravan_revenue(
      game, from, to, goods, with_route ? Action::establish_trade_route : Action::enter_marketplace,
      game.unit(caravan).type);
  if (with_route) {
    open_route(game, from, to, goods);
    if (game.rules().trade.reveals_partner) {
      reveal(game, game.city(to).owner, game.city(from).tile);
    }
  }
  pay_revenue(game, from, to, revenue);
  return true;
}

void mark_active_routes(Game& game, CityId city) {
  for (TradeRoute& route : game.world.details(city).routes) {
    route.active = is_route_active(game, city, route.partner);
  }
}

void review_routes(Game& game, CityId city) {
  mark_active_routes(game, city);
  for (const TradeRoute& route : copy_of(game.city(city).routes)) {
    const bool cancelled = !route.active && route_rules(game, city, route.partner).cancelling ==
                                                TradeRouteCancelling::cancel;
    if (cancelled || is_depleted(game, city, route)) {
      close_route(game, city, route.partner);
      tell_owner(game, news::trade_route_ended, city, route.partner);
    }
  }
}

}  // namespace civrules::game
