#pragma once

#include "console/session/selection.hpp"
#include "console/text/layout.hpp"

// The parts of the main screen, from the top down.

namespace civrules::console {

Line status_line(const game::View& view);
/// The map, with the unit in focus and a legend beside it.
Page map_with_panel(const game::View& view, const Selection& selection, ScreenSize size);
/// The bottom line, which suggests commands to type next.
Line suggestion_line(const game::View& view, const Selection& selection, bool has_questions,
                     int width);

}  // namespace civrules::console
