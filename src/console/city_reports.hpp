#pragma once

#include "console/layout.hpp"
#include "game/view.hpp"

// Every city here is the player's own.

namespace civrules::console {

void list_cities(const game::View& view, Page& page);
void report_city(const game::View& view, CityId id, bool is_managed, Page& page);
/// What the city can build now, as choices. `advised` may be nothing.
void offer_products(const game::View& view, CityId city, BuildItem advised, Page& page);
/// The same, after what it is building.
void list_products(const game::View& view, CityId city, BuildItem advised, Page& page);

}  // namespace civrules::console
