#pragma once

#include <string>

#include "game/view.hpp"

namespace civrules::console {

/// What has come of a command that was just carried out. Empty where the map or the game's own
/// messages say it all.
std::string acknowledge(const game::View& view, const game::Command& command);

}  // namespace civrules::console
