#pragma once

#include "cli/choices.hpp"
#include "game/setup.hpp"

namespace civrules::cli {

/// From `--players`, `--level`, `--size` and `--set`, with a computer player in every seat. The
/// seed is left to the caller.
game::Options game_options(const Choices& choices, int usual_players);

}  // namespace civrules::cli
