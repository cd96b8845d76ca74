#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include "base/failure.hpp"

namespace civrules::game {

/// Why a command cannot be carried out: a plain sentence that tells its actor nothing hidden.
using Refusal = Failure;

/// Empty if all is well.
using Verdict = std::optional<Refusal>;

template <class... Args>
Refusal refuse(fmt::format_string<Args...> text, Args&&... args) {
  return Refusal(fmt::format(text, std::forward<Args>(args)...));
}

/// What is in the way, as a fixed phrase that can follow a colon. Empty if nothing is. The checks
/// that planners call in their loops give this, as it costs nothing to make.
using Obstacle = std::optional<std::string_view>;

inline Obstacle unless(bool fine, std::string_view problem) {
  return fine ? Obstacle() : problem;
}

}  // namespace civrules::game
