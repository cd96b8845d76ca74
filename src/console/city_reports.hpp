#pragma once

#include "console/layout.hpp"
#include "game/view.hpp"

// Every city here is the player's own.

namespace civrules::console {

void list_cities(const game::View& view, Page& page);
void report_city(const game::View& view, CityId id, Page& page);
/// What the city can build now.
void list_products(const game::View& view, CityId city, Page& page);

}  // namespace civrules::console
