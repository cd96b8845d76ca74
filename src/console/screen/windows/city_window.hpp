#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// One of the cities of the player, with its tiles as a map to place citizens on.
void open_city(ScreenContext& screen, CityId city);

}  // namespace civrules::console
