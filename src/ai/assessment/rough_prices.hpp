#pragma once

#include <algorithm>
#include <cstdint>

#include "rules/definitions/effect_type.hpp"

namespace civrules::ai {

/// The worth of an effect type that has no formula of its own.
struct RoughPrice {
  enum class Basis : std::uint8_t {
    /// effect_worth.cpp has a formula for it.
    formula,
    /// It makes no difference to the player who has it.
    nothing,
    city,
    citizen,
    /// For each city, and less in times of peace.
    war,
    /// A share of all that the empire yields.
    empire
  };

  Basis basis = Basis::formula;
  /// For each point of the effect's value. Negative if more is worse.
  double per_point = 0;
  /// No value brings more, or costs more.
  double most = 0;

  double of(double value) const { return std::clamp(value * per_point, -most, most); }
};

RoughPrice rough_price(EffectType type);

}  // namespace civrules::ai
