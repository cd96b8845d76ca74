#pragma once

#include "cli/options/option_values.hpp"
#include "game/setup.hpp"

namespace civrules::cli {

/// The levels of `--level`, which are dealt to the seats in turn. Never empty.
std::vector<AiLevel> chosen_levels(const OptionValues& args);

/// A new game's options, from `--players`, `--level`, `--size` and `--set`, with a computer player
/// in every seat. The caller sets the seed.
game::NewGameOptions game_options(const OptionValues& args, int default_players);

}  // namespace civrules::cli
