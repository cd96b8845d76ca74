#pragma once

#include <optional>
#include <string_view>

namespace civrules {

/// What is in the way, as a fixed phrase that can follow a colon. Empty if nothing is. The checks
/// that planners call in their loops give this, as it costs nothing to make.
using Obstacle = std::optional<std::string_view>;

inline Obstacle unless(bool fine, std::string_view problem) {
  return fine ? Obstacle() : problem;
}

}  // namespace civrules
