#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command/reader.hpp"
#include "game/game.hpp"

namespace civrules::command {

/// An `expect` line that was wrong.
struct Disappointment {
  struct Cause {
    std::string text;
    /// The rule that it is about, in the ruleset's sources. May be nowhere.
    Span rule;
  };

  /// Such as "gold is 0, not 50".
  std::string found;
  std::vector<Cause> causes;
};

/// Reads what follows the word `expect`, and tests it. `earlier` is the queue as it was when
/// counting began, or null for the start of the game. Throws a Fault if the line makes no sense.
std::optional<Disappointment> check_expectation(Reader& reader, const game::Game& game,
                                                const EventQueue* earlier);

}  // namespace civrules::command
