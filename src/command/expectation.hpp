#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command/explanation.hpp"

namespace civrules::command {

/// An `expect` line that was wrong.
struct Disappointment {
  /// Such as "gold is 0, not 50".
  std::string found;
  std::vector<Cause> causes;
};

/// Reads what follows the word `expect`, and tests it. `earlier` is the queue as it was when
/// counting began, or null for the start of the game. Throws a Fault if the line makes no sense.
std::optional<Disappointment> check_expectation(Reader& reader, const game::Game& game,
                                                const EventQueue* earlier);

}  // namespace civrules::command
