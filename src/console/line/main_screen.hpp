#pragma once

#include "console/session/selection.hpp"
#include "console/text/layout.hpp"

// The parts of the main screen, from the top down.

namespace civrules::console {

StyledLine status_line(const game::View& view);
/// The map, with the unit in focus and a legend beside it.
TextPage map_with_panel(const game::View& view, const ConsoleSelection& selection, ScreenSize size);
/// The bottom line, which suggests commands to type next.
StyledLine suggestion_line(const game::View& view, const ConsoleSelection& selection,
                           bool has_questions, int width);

}  // namespace civrules::console
