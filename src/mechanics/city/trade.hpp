#pragma once

#include <optional>
#include <vector>

#include "mechanics/game_facts.hpp"
#include "messages/obstacles.hpp"

// Which cities can trade, and what a route or a caravan is worth.

namespace civrules {

/// The ruleset's terms for trade between the two, given their owners and their continents.
const TradeRouteRules& route_rules(const GameFacts& game, CityId a, CityId b);
bool can_trade(const GameFacts& game, CityId a, CityId b);
/// Whether an existing route between the two still yields trade.
bool is_route_active(const GameFacts& game, CityId a, CityId b);
/// What forbids a new route between the two.
std::optional<Obstacle> route_obstacle(const GameFacts& game, CityId from, CityId to);
/// The partners that the city must drop to make room for a new route of that value. Nothing if it
/// cannot make room, or if the routes that it would lose are worth at least as much.
std::optional<std::vector<CityId>> routes_to_give_up(const GameFacts& game, CityId city, int value);

/// The trade that a route between the two would yield each turn, before its goods scale it.
int base_route_value(const GameFacts& game, CityId a, CityId b);
/// The trade that one of the city's routes brings it each turn.
int route_value(const GameFacts& game, CityId city, const TradeRoute& route);
/// The one-time gold or bulbs for delivering the goods. `action` opens a route or enters the
/// market.
int caravan_revenue(const GameFacts& game, CityId from, CityId to, GoodsId goods, Action action,
                    UnitTypeId caravan);

}  // namespace civrules
