#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/games/saved_games.hpp"
#include "cli/options/option_values.hpp"
#include "match/open_game.hpp"

// How `play` and `serve` choose, open or create their game.

namespace civrules::cli {

namespace option {

inline constexpr CommandLineOption nation{"nation", value, "NATION",
                                          "Your nation (default: one at random)", setting};
inline constexpr CommandLineOption save{"save", value, "FILE", "Keep the game in this new file"};
inline constexpr CommandLineOption no_save{"no-save", flag, "", "Keep the game nowhere"};
inline constexpr CommandLineOption resume{"resume", flag, "", "Go on with the latest game"};

}  // namespace option

/// The path of the saved game to continue. Nothing for a new game, or if `--resume` finds no game.
/// A player at a terminal who has asked for no game in particular is offered the latest.
std::optional<std::string> chosen_game(const OptionValues& args, SavedGameKind kind);
/// Opens the game at `path`, or else creates one. If players must be created, the first ones are
/// human, one for each name in `people`. An empty name leaves the player's default name.
match::OpenedGame game_to_play(const std::optional<std::string>& path,
                               const std::vector<std::string>& people, const OptionValues& args,
                               std::vector<std::string>& notices);
/// Creates a save file for the game, unless it has one or `--no-save` is given. Messages for the
/// player are added to `notices`.
void ensure_save_file(match::OpenedGame& opened, const OptionValues& args, SavedGameKind kind,
                      std::vector<std::string>& notices);

}  // namespace civrules::cli
