#include "engine/events/amount.hpp"

namespace civrules {
namespace {

/// The value of an operator that reads the event's context. Nothing for any other operator.
std::optional<std::int64_t> value_from_event(const World& world, AmountFormula::Op op,
                                             const Context& context) {
  switch (op) {
    case AmountFormula::Op::size: return context.city ? world.city(context.city).size : 0;
    case AmountFormula::Op::cities:
      return context.player ? std::ssize(world.player(context.player).cities) : 0;
    case AmountFormula::Op::turn: return world.date().turn;
    default: return std::nullopt;
  }
}

AmountResult draw_below(std::int64_t sides, RandomStream& random) {
  if (sides < 0) {
    return AmountFault::negative_rand;
  }
  return sides <= 1 ? 0
                    : static_cast<std::int64_t>(random.next() % static_cast<std::uint64_t>(sides));
}

AmountResult formula_value(const World& world, const AmountFormula& amount, const Context& context,
                           RandomStream& random) {
  if (amount.operands.empty()) {
    return value_from_event(world, amount.op, context).value_or(amount.number);
  }
  // The operands are evaluated left to right, since each may draw a random number.
  const AmountResult a = formula_value(world, amount.operands.front(), context, random);
  if (!a) {
    return a;
  }
  if (amount.op == AmountFormula::Op::random) {
    return draw_below(*a, random);
  }
  const AmountResult b = formula_value(world, amount.operands.back(), context, random);
  return b ? apply_operator(amount.op, *a, *b) : b;
}

void substitute_event_values(const World& world, AmountFormula& amount, const Context& context) {
  if (const auto value = value_from_event(world, amount.op, context)) {
    amount = {.number = *value};
  }
  for (AmountFormula& operand : amount.operands) {
    substitute_event_values(world, operand, context);
  }
}

}  // namespace

AmountResult amount_of(const World& world, const Outcome& outcome, const Context& context,
                       RandomStream& random) {
  return check_amount_range(outcome.kind, formula_value(world, outcome.amount, context, random));
}

std::optional<AmountFault> certain_fault(const World& world, const Outcome& outcome,
                                         const Context& context) {
  AmountFormula amount = outcome.amount;
  substitute_event_values(world, amount, context);
  const std::optional<AmountResult> value = constant_value(amount);
  if (!value) {
    return std::nullopt;
  }
  const AmountResult fitted = check_amount_range(outcome.kind, *value);
  return fitted ? std::nullopt : std::optional(fitted.error());
}

}  // namespace civrules
