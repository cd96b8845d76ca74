#pragma once

#include <string_view>
#include <vector>

#include "game/commands.hpp"
#include "game/game.hpp"

namespace civrules::command {

/// A number that `expect` can ask of a subject, such as its gold.
struct Count {
  std::string_view name;
  int value = 0;
};

/// Those that the subject has: the fields of `set`, and then what follows from the game.
std::vector<Count> counts_of(const game::Game& game, const game::Subject& subject);

}  // namespace civrules::command
