#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "rules/amount_range.hpp"
#include "rules/catalog.hpp"
#include "rules/conditions/context_slots.hpp"
#include "rules/ids.hpp"
#include "rules/terms.hpp"

// Formulas and their arithmetic. A result is exact in 64 bits, or else is an `AmountFault`.

namespace civrules {

/// A whole number, written as a constant or as a formula.
struct Formula {
  enum class Op : std::uint8_t {
    number,
    // Each of these reads the world, and has a row in formula_words().
    size,
    food,
    shields,
    cities,
    units,
    techs,
    gold,
    bulbs,
    hit_points,
    distance,
    turn,
    variable,
    count,
    // These take two operands.
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    /// From 0 to one less than its operand.
    random,
  };

  Op op = Op::number;
  /// For `variable` and `count`, the id of the variable or the target.
  std::int64_t number = 0;
  std::vector<Formula> operands;

  bool is_number() const { return op == Op::number; }
  bool is_word() const { return op != Op::number && operands.empty(); }
};

/// Calls `visit` with the formula and each of its parts, at any depth.
void for_each_term(const Formula& formula, auto&& visit) {
  visit(formula);
  for (const Formula& operand : formula.operands) {
    for_each_term(operand, visit);
  }
}

/// Calls `visit` with the target of each count() in the formula.
void for_each_counted_target(const Formula& formula, auto&& visit) {
  for_each_term(formula, [&](const Formula& term) {
    if (term.op == Formula::Op::count) {
      visit(EventTargetId(term.number));
    }
  });
}

/// A name by which a formula reads the world.
struct FormulaWord {
  Formula::Op op;
  std::string_view name;
  /// What stands in its brackets, if it has any.
  std::string_view argument;
  /// Without these parts of a context it is 0 in an amount, and leaves a requirement undecided.
  ContextSlots needs;
  /// The values that it can have with those parts.
  AmountRange values;
  /// The facts that a host must supply, with spaces between them.
  std::string_view host_facts;
  /// What it counts, as in "at least 5 citizens". Empty if a player would not put it so.
  std::string_view unit;
  std::string_view help;
};

std::span<const FormulaWord> formula_words();
/// `word` must be a word.
const FormulaWord& info_of(const Formula& word);
/// The parts of a context that the formula's words need.
ContextSlots slots_read(const Formula& formula);

/// What a Formula requirement compares with its threshold: `left`, less `right` if there is one. A
/// constant on the right is the threshold, so that `check` can relate "gold > 5" to "gold < 3".
/// `name` is the text of `left`.
struct ComparedFormula : NamedDefinition {
  Formula left;
  std::optional<Formula> right;
  std::string right_text;
};

ContextSlots slots_read(const ComparedFormula& sides);

/// A Formula requirement that is in no ruleset, as when a test or a host asks about one.
struct FormulaComparison {
  ComparedFormula sides;
  Comparison comparison = Comparison::not_equal;
  std::int64_t threshold = 0;
};

/// Why a formula has no usable value.
enum class AmountFault : std::uint8_t {
  overflow,
  division_by_zero,
  negative_rand,
  /// A count() passes `limits::nested_target_tests`.
  too_many_tests,
  /// The result is outside the range of the number that it stands for.
  too_small,
  too_large,
};

using AmountResult = Result<std::int64_t, AmountFault>;

/// Returns the amount if it is in the range, and otherwise a fault.
AmountResult check_range(const AmountResult& amount, AmountRange range);

/// Applies one of the operators that take two operands.
AmountResult apply_operator(Formula::Op op, std::int64_t a, std::int64_t b);
/// Evaluates the formula without a context, as at load time. Nothing if the result depends on the
/// event or on chance.
std::optional<AmountResult> constant_value(const Formula& formula);
/// A range that holds every value of the formula, given one for each of its words.
AmountRange bounds_of(const Formula& formula,
                      const std::function<AmountRange(const Formula&)>& bounds_of_word);
/// The same in any world.
AmountRange possible_values(const Formula& formula);

/// Describes the fault of a number with this range, such as "its amount divides by 0". `noun` is
/// what the number is.
std::string fault_text(std::string_view noun, AmountRange range, AmountFault fault);

}  // namespace civrules
