#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/choices.hpp"
#include "cli/saved_games.hpp"
#include "match/open_game.hpp"

// How `play` and `serve` come by their game.

namespace civrules::cli {

namespace option {

inline constexpr Option nation{"nation", value, "NATION", "Your nation (default: one at random)",
                               setting};
inline constexpr Option save{"save", value, "FILE", "Keep the game in this new file"};
inline constexpr Option no_save{"no-save", flag, "", "Keep the game nowhere"};
inline constexpr Option resume{"resume", flag, "", "Go on with the latest game"};

}  // namespace option

/// The file to go on from, if any. Nothing, too, if there is none to resume. A player at a
/// terminal who has asked for no game in particular is offered the latest.
std::optional<std::string> chosen_game(const Choices& choices, GameKind kind);
/// That game, or else a new one. Where players are made, the first are `people`, by those names
/// unless they are empty.
match::OpenedGame game_to_play(const std::optional<std::string>& path,
                               const std::vector<std::string>& people, const Choices& choices,
                               std::vector<std::string>& notices);
/// Gives the game a file, unless it has one or is to have none, and says so.
void provide_save_file(match::OpenedGame& opened, const Choices& choices, GameKind kind,
                       std::vector<std::string>& notices);

}  // namespace civrules::cli
