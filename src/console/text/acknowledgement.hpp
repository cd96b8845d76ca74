#pragma once

#include <string>

#include "game/view.hpp"

namespace civrules::console {

/// The console's reply to a command that was just carried out. Empty where the map or the game's
/// own messages already show the result.
std::string acknowledge(const game::View& view, const game::Command& command);

}  // namespace civrules::console
