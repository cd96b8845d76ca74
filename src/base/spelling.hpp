#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace civrules {

/// For "did you mean": the candidate that `text` most likely misspells, if any is near enough.
std::optional<std::string_view> closest_name(std::string_view text,
                                             std::span<const std::string_view> candidates);

}  // namespace civrules
