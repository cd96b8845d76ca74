#pragma once

#include <string>
#include <vector>

#include "game/view.hpp"

namespace civrules::console {

/// Commands that cannot be undone, held back until the player says yes.
struct Confirmation {
  std::string question;
  std::vector<game::Command> commands;
};

/// The question to ask before declaring war, disbanding or surrendering. Empty for any other
/// command. `count` is the number of such commands that are given together.
std::string question_before(const game::View& view, const game::Command& command, int count);

}  // namespace civrules::console
