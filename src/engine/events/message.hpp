#pragma once

#include <string>

#include "engine/events/event_queue.hpp"

namespace civrules {

/// The values of the placeholders that only the game or the host knows.
struct PlaceholderValues {
  std::string player;
  std::string other_player;
  std::string city;
  /// For `{value}`. If empty, the outcome's amount or the thing that it names.
  std::string value;
  /// For `{year}`. If empty, the bare number.
  std::string year;
};

/// The author's message for the outcome, with its placeholders filled in. Empty if there is none.
std::string render_message(const World& world, const QueuedOutcome& queued,
                           const PlaceholderValues& values);
/// The same for the default message of the outcome's kind.
std::string render_default_message(const World& world, const QueuedOutcome& queued,
                                   const PlaceholderValues& values);
/// What `{value}` stands for in those messages.
std::string render_value(const World& world, const QueuedOutcome& queued,
                         const PlaceholderValues& values);

}  // namespace civrules
