#pragma once

#include <cstdint>

// Kleene's logic of three values.

namespace civrules {

/// `maybe` mostly means that the context lacks a part that the requirement needs.
enum class Truth : std::uint8_t { no, maybe, yes };

constexpr Truth truth_of(bool holds) {
  return holds ? Truth::yes : Truth::no;
}

constexpr Truth negate(Truth truth) {
  return static_cast<Truth>(static_cast<int>(Truth::yes) - static_cast<int>(truth));
}

/// Whether `test` is yes for all of the items, or for any. `decisive` is the value that ends the
/// search: no for all, and yes for any.
Truth all_or_any(Truth decisive, const auto& items, auto test) {
  Truth result = negate(decisive);
  for (const auto& item : items) {
    const Truth truth = test(item);
    if (truth == decisive) {
      return truth;
    }
    result = truth == Truth::maybe ? truth : result;
  }
  return result;
}

/// Whether `test` is yes for at least `count` of the items.
Truth holds_for_at_least(int count, const auto& items, auto test) {
  int certain = 0;
  int possible = 0;
  for (const auto item : items) {
    if (certain >= count) {
      break;
    }
    const Truth truth = test(item);
    certain += truth == Truth::yes ? 1 : 0;
    possible += truth != Truth::no ? 1 : 0;
  }
  if (certain >= count) {
    return Truth::yes;
  }
  return possible >= count ? Truth::maybe : Truth::no;
}

}  // namespace civrules
