#pragma once

#include "console/text/layout.hpp"
#include "game/view.hpp"
#include "store/saved_seat_state.hpp"

// Reports on the player's own cities.

namespace civrules::console {

void list_cities(const game::View& view, TextPage& page);
/// A table of what a city makes of each output, and has to spare.
void write_outputs(const CityFigures& figures, int label_width, TextPage& page);
void report_city(const game::View& view, CityId id, bool is_managed, store::GovernorFocus focus,
                 TextPage& page);
/// Adds a menu of what the city can build now. `advised` may be null.
void offer_products(const game::View& view, CityId city, BuildItem advised, TextPage& page);
/// Shows what the city is building and its queue, followed by the menu of offer_products().
void list_products(const game::View& view, CityId city, BuildItem advised, TextPage& page);

}  // namespace civrules::console
