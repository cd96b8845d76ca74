#pragma once

#include <algorithm>
#include <cstdint>

// The game's numbers stay within these, whatever the rules or a save say, so that no sum overflows.

namespace civrules::game {

/// For what a tile or a specialist yields of one output, either side of 0.
inline constexpr int max_yield = 10'000;
/// For an effect's total as the mechanics take it, either side of 0.
inline constexpr int max_effect = 1'000'000;
/// For a cost, a city's stocks, and a unit's or a city's counts.
inline constexpr int max_stock = 10'000'000;
/// For gold, bulbs and years, either side of 0.
inline constexpr int max_amount = 1'000'000'000;

/// An amount of gold or bulbs, brought between 0 and `max_amount`.
template <class Number>
int as_amount(Number amount) {
  return static_cast<int>(std::clamp<Number>(amount, 0, max_amount));
}

inline int as_yield(int amount) {
  return std::clamp(amount, -max_yield, max_yield);
}

inline int as_effect(int total) {
  return std::clamp(total, -max_effect, max_effect);
}

/// Rounded toward 0, and no further from it than `max_stock`.
inline int percent_of(int amount, int percent) {
  return static_cast<int>(
      std::clamp<std::int64_t>(std::int64_t{amount} * percent / 100, -max_stock, max_stock));
}

inline int saturating_add(int held, std::int64_t more) {
  return static_cast<int>(std::clamp<std::int64_t>(held + more, -max_amount, max_amount));
}

}  // namespace civrules::game
