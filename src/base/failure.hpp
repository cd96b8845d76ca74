#pragma once

#include <string>
#include <utility>

#include <fmt/core.h>

namespace civrules {

/// Why something could not be done, in words for the user.
struct Failure {
  explicit Failure(std::string text) : reason(std::move(text)) {}
  template <class First, class... Rest>
  Failure(fmt::format_string<First, Rest...> text, First&& first, Rest&&... rest)
      : reason(fmt::format(text, std::forward<First>(first), std::forward<Rest>(rest)...)) {}

  std::string reason;
};

}  // namespace civrules
