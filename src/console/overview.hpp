#pragma once

#include "console/layout.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// All that the player knows of the world, a character to a tile, or to several if it must.
void draw_overview(const game::View& view, ScreenSize size, Page& page);

}  // namespace civrules::console
