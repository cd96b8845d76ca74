#include "rules/events/formula.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

namespace civrules {

AmountResult check_amount_range(OutcomeKind kind, const AmountResult& amount) {
  const AmountRange range = info_of(kind).amounts;
  if (!amount || (range.min <= *amount && *amount <= range.max)) {
    return amount;
  }
  return *amount < range.min ? AmountFault::too_small : AmountFault::too_large;
}

AmountResult apply_operator(AmountFormula::Op op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  bool overflows = false;
  switch (op) {
    case AmountFormula::Op::add: overflows = __builtin_add_overflow(a, b, &result); break;
    case AmountFormula::Op::subtract: overflows = __builtin_sub_overflow(a, b, &result); break;
    case AmountFormula::Op::multiply: overflows = __builtin_mul_overflow(a, b, &result); break;
    case AmountFormula::Op::divide:
      if (b == 0) {
        return AmountFault::division_by_zero;
      }
      overflows = a == std::numeric_limits<std::int64_t>::min() && b == -1;
      result = overflows ? 0 : a / b;
      break;
    case AmountFormula::Op::min: return std::min(a, b);
    case AmountFormula::Op::max: return std::max(a, b);
    case AmountFormula::Op::number:
    case AmountFormula::Op::size:
    case AmountFormula::Op::cities:
    case AmountFormula::Op::turn:
    case AmountFormula::Op::random: break;
  }
  return overflows ? AmountResult(AmountFault::overflow) : AmountResult(result);
}

std::optional<AmountResult> constant_value(const AmountFormula& amount) {
  if (amount.operands.empty()) {
    return amount.op == AmountFormula::Op::number ? std::optional<AmountResult>(amount.number)
                                                  : std::nullopt;
  }
  const std::optional<AmountResult> a = constant_value(amount.operands.front());
  if (a && !*a) {
    return a;
  }
  if (amount.op == AmountFormula::Op::random) {
    return a && **a < 0 ? std::optional<AmountResult>(AmountFault::negative_rand) : std::nullopt;
  }
  const std::optional<AmountResult> b = constant_value(amount.operands.back());
  if (b && !*b) {
    return b;
  }
  if (b && **b == 0 && amount.op == AmountFormula::Op::divide) {
    return AmountFault::division_by_zero;
  }
  return a && b ? std::optional(apply_operator(amount.op, **a, **b)) : std::nullopt;
}

std::string fault_text(OutcomeKind kind, AmountFault fault) {
  switch (fault) {
    case AmountFault::overflow: return "its amount overflows 64 bits";
    case AmountFault::division_by_zero: return "its amount divides by 0";
    case AmountFault::negative_rand: return "its amount takes rand() of a number below 0";
    case AmountFault::too_small:
      return fmt::format("its amount is below the limit of {}", info_of(kind).amounts.min);
    case AmountFault::too_large:
      return fmt::format("its amount is above the limit of {}", info_of(kind).amounts.max);
    case AmountFault::variable_full: break;
  }
  return fmt::format("its variable would pass the limit of {} either side of 0", max_variable);
}

}  // namespace civrules
