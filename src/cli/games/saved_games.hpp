#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

// The folders in which games are kept unless the user says where.

namespace civrules::cli {

/// Local and served games have separate folders, so that `play --resume` and `serve --resume` each
/// find their own.
enum class SavedGameKind : bool { played, served };

/// The path of the game of this kind that was saved last.
std::optional<std::string> latest_saved_game(SavedGameKind kind);
/// Returns a path that is not in use, and creates its folder if need be.
std::string path_for_new_game(const game::Game& game, SavedGameKind kind);

}  // namespace civrules::cli
