#pragma once

#include <optional>
#include <string>

#include "game/game.hpp"

namespace civrules::game {

/// The text for `{value}` in an applied outcome's message, such as the units that it made. It is
/// empty where the outcome's own amount or name will do. Nothing if the outcome was impossible.
using OutcomeValueText = std::optional<std::string>;

/// Makes the outcome's change to the game, unless the engine has applied or skipped it already.
OutcomeValueText apply_outcome(Game& game, const QueuedOutcome& queued);

}  // namespace civrules::game
