#include "author/lint/logic/constraints.hpp"

#include <algorithm>

#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

using Op = Condition::Op;
using AlternativeConstraints = std::vector<RequirementConstraints>;

constexpr std::size_t max_alternatives = 64;
constexpr std::size_t max_constraints = 40;

/// A single alternative with no constraints.
AlternativeConstraints always() {
  return AlternativeConstraints(1);
}

AlternativeConstraints both(const AlternativeConstraints& first,
                            const AlternativeConstraints& second) {
  if (first.size() * second.size() > max_alternatives) {
    return first;
  }
  AlternativeConstraints product;
  for (const RequirementConstraints& start : first) {
    for (const RequirementConstraints& rest : second) {
      RequirementConstraints& alternative = product.emplace_back(start);
      alternative.insert(alternative.end(), rest.begin(), rest.end());
      alternative.resize(std::min(alternative.size(), max_constraints));
    }
  }
  return product;
}

AlternativeConstraints either(AlternativeConstraints first, const AlternativeConstraints& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first.size() > max_alternatives ? always() : first;
}

/// The alternatives under which the condition gives yes, or with `yes` false, gives no.
AlternativeConstraints alternatives_for(bool yes, const Condition& condition) {
  switch (condition.op) {
    case Op::atom: return {{{condition.requirement, yes, condition.span}}};
    case Op::negation: return alternatives_for(!yes, condition.operand());
    case Op::certainly: return yes ? alternatives_for(yes, condition.operand()) : always();
    case Op::neighbour_cells:
    case Op::neighbour_groups: return {{{{}, yes, condition.span, &condition}}};
    case Op::all:
    case Op::any: break;
  }
  const bool takes_all = (condition.op == Op::all) == yes;
  AlternativeConstraints alternatives = takes_all ? always() : AlternativeConstraints();
  for (const Condition& operand : condition.operands) {
    const AlternativeConstraints more = alternatives_for(yes, operand);
    alternatives = takes_all ? both(alternatives, more) : either(std::move(alternatives), more);
  }
  return alternatives;
}

bool are_same(const Condition& a, const Condition& b) {
  return a.op == b.op && a.count == b.count && a.requirement == b.requirement &&
         std::ranges::equal(a.operands, b.operands, are_same);
}

}  // namespace

AlternativeConstraints alternatives_of(const Condition& condition) {
  return alternatives_for(true, condition);
}

RequirementConstraints rows_of(const Condition& condition) {
  RequirementConstraints rows;
  for (const Condition* part : conjuncts(condition)) {
    if (as_literal(*part).atom == nullptr || rows.size() == max_constraints) {
      continue;
    }
    if (const RequirementConstraints alternative = alternatives_of(*part).front();
        !alternative.empty()) {
      rows.push_back(alternative.front());
    }
  }
  return rows;
}

bool have_same_test(const RequirementConstraint& a, const RequirementConstraint& b) {
  if (a.neighbour_test != nullptr || b.neighbour_test != nullptr) {
    return a.neighbour_test != nullptr && b.neighbour_test != nullptr &&
           are_same(*a.neighbour_test, *b.neighbour_test);
  }
  return a.test == b.test && a.test.kind != RequirementKind::undecided;
}

std::string describe(const Ruleset& rules, const RequirementConstraint& constraint) {
  const std::string sign = constraint.present ? "" : "not ";
  if (constraint.neighbour_test != nullptr) {
    return sign + civrules::describe(rules, *constraint.neighbour_test);
  }
  if (!is_written_as_row(constraint.test.kind) && constraint.span.file) {
    return sign + std::string(rules.sources.text(constraint.span));
  }
  Requirement written = constraint.test;
  if (written.range == Range::tile && !dialects::mainline(Dialect::v3_2).contains(rules.dialect)) {
    written.range = Range::local;
  }
  return sign + civrules::describe(rules, written);
}

}  // namespace civrules::author::lint
