#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// A random kind of goods that the unit could carry from its home, or nothing.
GoodsId pick_goods(Game& game, UnitId unit);

/// Pays the one-time revenue and, if asked to, opens the route. False if there are no goods.
bool deliver_goods(Game& game, UnitId caravan, CityId to, bool with_route);
void mark_active_routes(Game& game, CityId city);
/// Stops or cancels the routes that the rules no longer allow.
void review_routes(Game& game, CityId city);

}  // namespace civrules::game
