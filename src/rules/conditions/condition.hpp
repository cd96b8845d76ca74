#pragma once

#include <cstdint>
#include <vector>

#include "base/source.hpp"
#include "rules/conditions/requirement_info.hpp"

namespace civrules {

/// A tree of requirements. Requirement lists, condition strings and a discovery's conditions all
/// load into it. It yields yes, no or maybe, by Kleene's logic. A default condition always holds.
struct Condition {
  enum class Op : std::uint8_t {
    all,
    any,
    negation,
    /// Turns maybe into no.
    certainly,
    /// The operand holds for at least `count` of the adjacent tiles.
    neighbour_cells,
    /// The operand holds for at least `count` of the cities nearby, each with its owner and centre.
    neighbour_groups,
    atom,
  };

  Op op = Op::all;
  /// For an atom, whether generated help leaves it out.
  bool quiet = false;
  int count = 0;
  Requirement requirement;
  std::vector<Condition> operands;
  Span span;

  static Condition atom(const Requirement& requirement, Span span = {});
  static Condition all(std::vector<Condition> operands, Span span = {});
  static Condition any(std::vector<Condition> operands, Span span = {});
  static Condition negation(Condition operand);
  static Condition certainly(Condition operand);
  static Condition at_least(int count, Op neighbours, Condition operand, Span span = {});
  static Condition never() { return any({}); }

  bool is_trivial() const { return op == Op::all && operands.empty(); }
  /// The only operand of an operator that takes one.
  const Condition& operand() const { return operands.front(); }
};

/// A requirement or its negation, like a row of a Freeciv requirement list.
struct ConditionLiteral {
  const Condition* atom = nullptr;
  bool present = true;

  const Requirement& requirement() const { return atom->requirement; }
};

/// The parts that must all hold, with nested lists flattened.
std::vector<const Condition*> conjuncts(const Condition& condition);
/// The condition as a plain or negated requirement. `atom` is null if the condition is anything
/// more complex.
ConditionLiteral as_literal(const Condition& condition);
/// The conjuncts that are plain or negated requirements.
std::vector<ConditionLiteral> literals(const Condition& condition);

/// Calls `visit` with every atom, at any depth.
void for_each_atom(const Condition& condition, auto&& visit) {
  if (condition.op == Condition::Op::atom) {
    visit(condition);
  }
  for (const Condition& operand : condition.operands) {
    for_each_atom(operand, visit);
  }
}

}  // namespace civrules
