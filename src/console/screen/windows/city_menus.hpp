#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

// The city must belong to the player. Each window closes if the city is lost.

/// What the city can build, with what the adviser would pick highlighted.
Window& open_production_menu(ScreenContext& screen, CityId city);
void open_sale_menu(ScreenContext& screen, CityId city);
void open_specialist_menu(ScreenContext& screen, CityId city);

/// The keys that both the screen of a city and the list of cities have.
std::vector<KeyBinding> city_bindings(ScreenContext& screen, CityId city);

}  // namespace civrules::console
