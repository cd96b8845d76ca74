#pragma once

#include <array>
#include <cstddef>

#include "base/bit_set.hpp"

namespace civrules {

/// An array that is indexed by the first `Count` enumerators of `Enum`.
template <class Enum, class Value, std::size_t Count>
struct EnumArray {
  std::array<Value, Count> values{};

  constexpr Value& operator[](Enum key) { return values[index_of(key)]; }
  constexpr const Value& operator[](Enum key) const { return values[index_of(key)]; }
  bool operator==(const EnumArray&) const = default;

  static void fields(auto& self, auto& visit) { visit("values", self.values); }
};

}  // namespace civrules
