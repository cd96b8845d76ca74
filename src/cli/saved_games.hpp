#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

// The folders in which games are kept unless the user says where.

namespace civrules::cli {

/// They are kept apart, so that `play --resume` and `serve --resume` each find their own.
enum class GameKind : bool { played, served };

/// The game that was played last.
std::optional<std::string> latest_saved_game(GameKind kind);
/// A name that is not taken. It makes the folder if need be.
std::string path_for_new_game(const game::Game& game, GameKind kind);

}  // namespace civrules::cli
