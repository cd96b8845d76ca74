#pragma once

#include "console/attention.hpp"
#include "console/layout.hpp"

// The parts of the main screen, from the top down.

namespace civrules::console {

Line status_line(const game::View& view);
/// The map, with the unit in focus and a legend beside it.
Page map_with_panel(const game::View& view, const Attention& attention, ScreenSize size);
/// What can be typed next.
Line advice_line(const game::View& view, const Attention& attention, bool has_questions, int width);

}  // namespace civrules::console
