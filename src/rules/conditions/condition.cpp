#include "rules/conditions/condition.hpp"

#include <utility>

namespace civrules {
namespace {

Condition wrap(Condition::Op op, Condition operand) {
  Condition condition{.op = op, .span = operand.span};
  condition.operands.push_back(std::move(operand));
  return condition;
}

void add_conjuncts(const Condition& condition, std::vector<const Condition*>& parts) {
  if (condition.op != Condition::Op::all) {
    parts.push_back(&condition);
    return;
  }
  for (const Condition& operand : condition.operands) {
    add_conjuncts(operand, parts);
  }
}

}  // namespace

Condition Condition::atom(const Requirement& requirement, Span span) {
  return {.op = Op::atom, .requirement = requirement, .span = span};
}

Condition Condition::all(std::vector<Condition> operands, Span span) {
  return {.op = Op::all, .operands = std::move(operands), .span = span};
}

Condition Condition::any(std::vector<Condition> operands, Span span) {
  return {.op = Op::any, .operands = std::move(operands), .span = span};
}

Condition Condition::negation(Condition operand) {
  return wrap(Op::negation, std::move(operand));
}

Condition Condition::certainly(Condition operand) {
  return wrap(Op::certainly, std::move(operand));
}

Condition Condition::at_least(int count, Op neighbours, Condition operand, Span span) {
  Condition condition = wrap(neighbours, std::move(operand));
  condition.count = count;
  condition.span = span;
  return condition;
}

std::vector<const Condition*> conjuncts(const Condition& condition) {
  std::vector<const Condition*> parts;
  add_conjuncts(condition, parts);
  return parts;
}

ConditionLiteral as_literal(const Condition& condition) {
  switch (condition.op) {
    case Condition::Op::atom: return {&condition, true};
    case Condition::Op::certainly: return as_literal(condition.operand());
    case Condition::Op::negation: {
      const ConditionLiteral inner = as_literal(condition.operand());
      return {inner.atom, !inner.present};
    }
    default: return {};
  }
}

std::vector<ConditionLiteral> literals(const Condition& condition) {
  std::vector<ConditionLiteral> rows;
  for (const Condition* part : conjuncts(condition)) {
    if (const ConditionLiteral row = as_literal(*part); row.atom != nullptr) {
      rows.push_back(row);
    }
  }
  return rows;
}

}  // namespace civrules
