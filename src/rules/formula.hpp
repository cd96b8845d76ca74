#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/result.hpp"
#include "rules/outcomes.hpp"

// The arithmetic of formulas. It is exact in 64 bits, or else it gives a fault.

namespace civrules {

/// A variable stays within this either side of 0.
inline constexpr std::int64_t max_variable = 1'000'000'000'000'000'000;

enum class AmountFault : std::uint8_t {
  overflow,
  division_by_zero,
  negative_rand,
  /// The result is outside amount_range().
  too_small,
  too_large,
  /// The result would take its variable beyond `max_variable`.
  variable_full,
};

using AmountResult = Result<std::int64_t, AmountFault>;

struct AmountRange {
  std::int64_t min = 0;
  std::int64_t max = 0;
};

/// The amounts that mean something to an outcome of this kind.
AmountRange amount_range(OutcomeKind kind);
/// Passes on a fault, or a value that is in the outcome's range.
AmountResult fit_to(OutcomeKind kind, const AmountResult& amount);

/// For the operators that take two operands.
AmountResult operate(Amount::Op op, std::int64_t a, std::int64_t b);
/// Nothing if the result depends on the event or on chance.
std::optional<AmountResult> constant_value(const Amount& amount);

/// Such as "its amount divides by 0".
std::string fault_text(OutcomeKind kind, AmountFault fault);

}  // namespace civrules
