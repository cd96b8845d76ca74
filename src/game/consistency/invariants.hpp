#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// Checks the invariants that must hold between commands, and returns a sentence for each
/// violation. It reads the whole game, so use it in tests or at most once a turn.
std::vector<std::string> check_invariants(const Game& game);

}  // namespace civrules::game
