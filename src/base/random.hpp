#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "base/hash.hpp"

namespace civrules {

/// A stream of random numbers. Streams of one seed and different names are independent, so that
/// one part of a game drawing more never disturbs another. The distributions are our own, because
/// the standard library's differ between implementations.
class RandomStream {
 public:
  constexpr RandomStream() = default;
  constexpr explicit RandomStream(std::uint64_t key) : key_(key) {}
  constexpr RandomStream(std::uint64_t seed, std::string_view name)
      : key_(mix(mix(0, seed), name)) {}

  constexpr std::uint64_t next() { return mix(key_, mix(0, drawn_++)); }
  /// Uniform on 0 to n - 1, and 0 for n <= 1.
  constexpr int below(std::integral auto n) {
    return n <= 1 ? 0 : static_cast<int>(next() % static_cast<std::uint64_t>(n));
  }
  constexpr bool chance(int percent) { return below(100) < percent; }
  /// Uniform in [0, 1).
  constexpr double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  /// One of the items, each as likely as any other. `items` must not be empty.
  constexpr auto pick(const auto& items) { return items[below(items.size())]; }
  constexpr void shuffle(auto& items) {
    for (auto left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

  static void fields(auto& self, auto& visit) {
    visit("key", self.key_);
    visit("drawn", self.drawn_);
  }

 private:
  std::uint64_t key_ = 0;
  std::uint64_t drawn_ = 0;
};

}  // namespace civrules
