#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Picks random goods that the unit could carry from its home city. An empty id if there are none.
GoodsId pick_goods(Game& game, UnitId unit);

/// Pays a caravan's one-time revenue and, if `with_route` is set, opens a trade route. Returns
/// false if it has no goods to deliver.
bool deliver_goods(Game& game, UnitId caravan, CityId to, bool with_route);
/// Updates the `active` flag of each of the city's trade routes.
void mark_active_routes(Game& game, CityId city);
/// Suspends or cancels the city's trade routes that the rules no longer allow.
void review_routes(Game& game, CityId city);

}  // namespace civrules::game
