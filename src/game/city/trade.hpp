#pragma once

#include "game/game.hpp"
#include "game/refusal.hpp"

namespace civrules::game {

bool can_trade(const Game& game, CityId a, CityId b);
/// The trade that one of the city's routes brings it each turn.
int route_value(const Game& game, CityId city, const TradeRoute& route);
Obstacle route_obstacle(const Game& game, CityId from, CityId to);
/// A random kind of goods that the unit could carry from its home, or nothing.
GoodsId pick_goods(Game& game, UnitId unit);

/// Pays the one-time revenue and, if asked to, opens the route. False if there are no goods.
bool deliver_goods(Game& game, UnitId caravan, CityId to, bool with_route);
void mark_active_routes(Game& game, CityId city);
/// Stops or cancels the routes that the rules no longer allow.
void review_routes(Game& game, CityId city);

}  // namespace civrules::game
