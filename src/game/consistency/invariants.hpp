#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// A sentence for each thing that must hold between commands and does not. It reads the whole
/// game, so it is for tests and for a check once a turn.
std::vector<std::string> check_invariants(const Game& game);

}  // namespace civrules::game
