#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// A chart of how the nations have compared, as far as the player knew at the time.
void open_history(ScreenContext& screen);

}  // namespace civrules::console
