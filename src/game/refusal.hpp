#pragma once

#include <optional>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "base/failure.hpp"
#include "mechanics/obstacle.hpp"

namespace civrules::game {

/// Why a command cannot be carried out: a plain sentence that tells its actor nothing hidden.
using Refusal = Failure;

/// Empty if all is well.
using Verdict = std::optional<Refusal>;

template <class... Args>
Refusal refuse(fmt::format_string<Args...> text, Args&&... args) {
  return Refusal(fmt::format(text, std::forward<Args>(args)...));
}

}  // namespace civrules::game
