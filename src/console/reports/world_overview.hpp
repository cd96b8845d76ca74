#pragma once

#include "console/text/layout.hpp"
#include "game/view.hpp"

namespace civrules::console {

/// Draws all that the player knows of the world. Each character stands for one tile, or for a block
/// of tiles if the map would not fit.
void draw_overview(const game::View& view, ScreenSize size, TextPage& page);

}  // namespace civrules::console
