#pragma once

#include <string>

#include "engine/events/message.hpp"
#include "game/game.hpp"

namespace civrules::game {

/// The names and the year for the placeholders of a rule's text.
PlaceholderValues names_in(const Game& game, const Context& context);

/// Sends the author's message to its audience. Without one, the acting player gets the default
/// message of the outcome's kind. `value` is as for `PlaceholderValues`.
void announce_outcome(Game& game, const QueuedOutcome& queued, std::string value);

}  // namespace civrules::game
