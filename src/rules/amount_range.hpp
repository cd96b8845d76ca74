#pragma once

#include <cstdint>
#include <limits>

namespace civrules {

/// Both ends are included.
struct AmountRange {
  std::int64_t min = std::numeric_limits<std::int64_t>::min();
  std::int64_t max = std::numeric_limits<std::int64_t>::max();

  constexpr bool contains(std::int64_t number) const { return min <= number && number <= max; }
};
inline constexpr AmountRange from_zero{0, std::numeric_limits<std::int32_t>::max()};
inline constexpr AmountRange from_one{1, from_zero.max};
inline constexpr AmountRange any_sign{std::numeric_limits<std::int32_t>::min(), from_zero.max};

}  // namespace civrules
