#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// Every tech, in columns by how deep it lies, to research or to aim at.
void open_tech_tree(ScreenContext& screen);

}  // namespace civrules::console
