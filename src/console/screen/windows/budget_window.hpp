#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// The rates, the policies and the governments.
void open_budget(ScreenContext& screen);

}  // namespace civrules::console
