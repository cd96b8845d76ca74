#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

// The folder in which `play` keeps games unless it is told where.

namespace civrules::cli {

/// The game that was played last.
std::optional<std::string> latest_saved_game();
/// A name that is not taken. It makes the folder if need be.
std::string path_for_new_game(const game::Game& game);

}  // namespace civrules::cli
