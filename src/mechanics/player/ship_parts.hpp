#pragma once

#include <cstdint>
#include <optional>

#include "base/enum_array.hpp"

namespace civrules {

/// A kind of spaceship part.
enum class ShipPart : std::uint8_t { structural, component, module };

/// A count of each kind of spaceship part.
using ShipParts = EnumArray<ShipPart, int, 3>;

inline constexpr ShipParts complete_ship{{32, 16, 12}};

struct Spaceship {
  ShipParts parts;
  /// Nothing until the ship is launched.
  std::optional<int> arrival_year;

  static void fields(auto& self, auto& visit) {
    visit("parts", self.parts);
    visit("arrival_year", self.arrival_year);
  }
};

}  // namespace civrules
