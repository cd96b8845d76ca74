#pragma once

#include "cli/options/option_values.hpp"
#include "game/setup.hpp"

namespace civrules::cli {

/// A new game's options, from `--players`, `--level`, `--size` and `--set`, with a computer player
/// in every seat. The caller sets the seed.
game::NewGameOptions game_options(const OptionValues& args, int default_players);

}  // namespace civrules::cli
