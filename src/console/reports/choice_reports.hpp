#pragma once

#include <cstdint>

#include "console/text/layout.hpp"
#include "game/view.hpp"

// The choices that events put to a player, with their options as a menu.

namespace civrules::console {

/// Writes nothing if the choice is no longer open.
void offer_options(const game::View& view, std::int64_t choice, TextPage& page);
void list_choices(const game::View& view, TextPage& page);

}  // namespace civrules::console
