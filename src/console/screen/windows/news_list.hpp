#pragma once

#include "console/screen/screen_context.hpp"

namespace civrules::console {

/// The latest news of all turns. Enter jumps to its place.
void open_news_list(ScreenContext& screen);

}  // namespace civrules::console
