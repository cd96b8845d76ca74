#include "load/outcomes/amounts.hpp"

#include <algorithm>
#include <limits>

namespace civrules::load {
namespace {

using syntax::Expression, syntax::Token;

struct FormulaFunction {
  std::string_view name;
  AmountFormula::Op op;
  std::size_t operands;
};

constexpr auto formula_functions = std::to_array<FormulaFunction>({
    {"size", AmountFormula::Op::size, 0},
    {"cities", AmountFormula::Op::cities, 0},
    {"turn", AmountFormula::Op::turn, 0},
    {"rand", AmountFormula::Op::random, 1},
    {"min", AmountFormula::Op::min, 2},
    {"max", AmountFormula::Op::max, 2},
});

AmountFormula combine(AmountFormula::Op op, AmountFormula left, AmountFormula right) {
  AmountFormula result{.op = op};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

AmountFormula to_call(const Expression& call, Report& report) {
  const Token name = call.name;
  if (name.text[0] <= '9') {
    const auto number = parse_integer(name.text);
    if (!number) {
      report.error(code::bad_value, name.span, "a number can be {} at most",
                   std::numeric_limits<std::int64_t>::max());
    }
    return {.number = number.value_or(0)};
  }
  const auto* function = std::ranges::find(formula_functions, name.text, &FormulaFunction::name);
  if (function == formula_functions.end()) {
    report.error(code::unknown_name, name.span, "a formula knows no \"{}\"", name.text)
        .hint("it knows size, cities, turn, rand(n), min(a, b) and max(a, b)");
    return {};
  }
  if (call.operands.size() != function->operands) {
    report.error(code::bad_value, call.span, "{} takes {} in brackets", name.text,
                 std::array{"nothing", "one number", "two numbers"}[function->operands]);
    return {};
  }
  AmountFormula amount{.op = function->op};
  for (const Expression& operand : call.operands) {
    amount.operands.push_back(to_amount(operand, report));
  }
  return amount;
}

}  // namespace

AmountFormula to_amount(const Expression& formula, Report& report) {
  using enum AmountFormula::Op;
  if (formula.kind == Expression::Kind::call) {
    return to_call(formula, report);
  }
  AmountFormula result = to_amount(formula.operands[0], report);
  if (formula.kind == Expression::Kind::prefix) {
    return result.op == number ? AmountFormula{.number = -result.number}
                               : combine(subtract, {}, std::move(result));
  }
  for (std::size_t i = 1; i < formula.operands.size(); ++i) {
    const auto op =
        std::array{add, subtract, multiply,
                   divide}[std::string_view("+-*/").find(formula.arguments[i - 1].text)];
    AmountFormula operand = to_amount(formula.operands[i], report);
    if (op == divide && operand.op == number && operand.number == 0) {
      report.error(code::bad_value, formula.operands[i].span, "this divides by 0");
    }
    result = combine(op, std::move(result), std::move(operand));
  }
  return result;
}

}  // namespace civrules::load
