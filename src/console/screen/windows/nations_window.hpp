#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// The other nations, and treaties with them.
void open_nations(ScreenContext& screen);

}  // namespace civrules::console
