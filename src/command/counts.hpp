#pragma once

#include <string_view>
#include <vector>

#include "game/commands.hpp"
#include "game/game.hpp"

namespace civrules::command {

/// A number that `expect` can ask of a subject, such as its gold.
struct ExpectableCount {
  std::string_view name;
  int value = 0;
};

/// The counts that the subject has: first the fields that `set` can change, then derived ones.
std::vector<ExpectableCount> counts_of(const game::Game& game, const game::CommandSubject& subject);

}  // namespace civrules::command
