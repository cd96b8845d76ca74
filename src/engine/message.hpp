#pragma once

#include <string>

#include "engine/event_queue.hpp"

namespace civrules {

/// What only the caller knows: the names in an event, and what the outcome came to.
struct MessageWords {
  std::string player;
  std::string other_player;
  std::string city;
  /// For `{value}`. If empty, the outcome's amount or the thing that it names.
  std::string value;
  /// For `{year}`. If empty, the bare number.
  std::string year;
};

/// The outcome's own message, with its placeholders filled in. Empty if it has none.
std::string render_message(const World& world, const Delivery& delivery, const MessageWords& words);

}  // namespace civrules
