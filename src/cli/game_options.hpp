#pragma once

#include "cli/choices.hpp"
#include "game/setup.hpp"

namespace civrules::cli {

/// A new game's options, from `--players`, `--level`, `--size` and `--set`, with a computer player
/// in every seat. The caller sets the seed.
game::Options game_options(const Choices& choices, int usual_players);

}  // namespace civrules::cli
