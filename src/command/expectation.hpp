#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command/explanation.hpp"

namespace civrules::command {

/// Why an `expect` line failed.
struct FailedExpectation {
  /// Such as "gold is 0, not 50".
  std::string found;
  std::vector<ExplanationReason> causes;
};

/// Reads what follows the word `expect` and tests it, returning nothing if it holds. Firings are
/// counted since the event queue was `earlier`, or since the start of the game if that is null.
/// Throws a CommandParseError if the line is malformed.
std::optional<FailedExpectation> check_expectation(WordReader& reader, const game::Game& game,
                                                   const EventQueue* earlier);

}  // namespace civrules::command
