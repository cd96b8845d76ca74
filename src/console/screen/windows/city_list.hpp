#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// All the cities of the player, to sort and to give orders to.
void open_city_list(ScreenContext& screen);

}  // namespace civrules::console
