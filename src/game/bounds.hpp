#pragma once

#include <algorithm>
#include <cstdint>

// The game's numbers stay within these, whatever the rules or a save say, so that no sum overflows.

namespace civrules::game {

/// For a cost, a city's stocks, and a unit's or a city's counts.
inline constexpr int max_stock = 10'000'000;
/// For gold, bulbs and years, either side of 0.
inline constexpr int max_amount = 1'000'000'000;

/// An amount of gold or bulbs, brought between 0 and `max_amount`.
template <class Number>
int as_amount(Number amount) {
  return static_cast<int>(std::clamp<Number>(amount, 0, max_amount));
}

inline int saturating_add(int held, std::int64_t more) {
  return static_cast<int>(std::clamp<std::int64_t>(held + more, -max_amount, max_amount));
}

}  // namespace civrules::game
