#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/result.hpp"
#include "rules/events/outcomes.hpp"

// The arithmetic of an outcome's `AmountFormula`, which is a formula. A result is exact in 64 bits,
// or else is an `AmountFault`.

namespace civrules {

/// Why a formula has no usable value.
enum class AmountFault : std::uint8_t {
  overflow,
  division_by_zero,
  negative_rand,
  /// The result is outside `OutcomeInfo::amounts`.
  too_small,
  too_large,
  /// Adding the result would take a variable beyond `max_variable`.
  variable_full,
};

using AmountResult = Result<std::int64_t, AmountFault>;

/// Returns the amount if it is in the range of this kind of outcome, and otherwise a fault.
AmountResult check_amount_range(OutcomeKind kind, const AmountResult& amount);

/// Applies one of the operators that take two operands.
AmountResult apply_operator(AmountFormula::Op op, std::int64_t a, std::int64_t b);
/// Evaluates the formula without a context, as at load time. Nothing if the result depends on the
/// event or on chance.
std::optional<AmountResult> constant_value(const AmountFormula& amount);

/// Describes the fault, such as "its amount divides by 0".
std::string fault_text(OutcomeKind kind, AmountFault fault);

}  // namespace civrules
