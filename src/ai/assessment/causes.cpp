#include "ai/assessment/causes.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

void collect_causes(const Condition& condition, bool present, std::vector<Cause>& causes) {
  using enum Condition::Op;
  if (condition.op == atom) {
    if (std::ranges::none_of(causes, [&](const Cause& earlier) {
          return names_the_same(earlier.requirement, condition.requirement);
        })) {
      causes.push_back({condition.requirement, present});
    }
  } else if (condition.op != neighbour_cells && condition.op != neighbour_groups) {
    for (const Condition& operand : condition.operands) {
      collect_causes(operand, present != (condition.op == negation), causes);
    }
  }
}

}  // namespace

std::vector<Cause> causes_in(const Condition& condition) {
  std::vector<Cause> causes;
  collect_causes(condition, true, causes);
  return causes;
}

bool names_the_same(const Requirement& a, const Requirement& b) {
  // A nation has one government, so a requirement of any is a test of which.
  return a.kind == b.kind && (a.value == b.value || a.kind == RequirementKind::government);
}

bool is_never(const Condition& condition) {
  return condition.op == Condition::Op::any && condition.operands.empty();
}

Condition assuming(const Condition& condition, const AssumedTruth& truth_of) {
  using enum Condition::Op;
  const auto constant = [](bool holds) { return holds ? Condition() : Condition::never(); };
  if (condition.op == atom) {
    const std::optional<bool> truth = truth_of(condition.requirement);
    return truth ? constant(*truth) : condition;
  }
  if (condition.op == neighbour_cells || condition.op == neighbour_groups) {
    return condition;
  }
  Condition rest{.op = condition.op};
  for (const Condition& operand : condition.operands) {
    Condition part = assuming(operand, truth_of);
    const bool holds = part.is_trivial();
    if (!holds && !is_never(part)) {
      rest.operands.push_back(std::move(part));
    } else if (condition.op == negation) {
      return constant(!holds);
    } else if (condition.op == certainly || holds == (condition.op == any)) {
      return part;
    }
  }
  return rest;
}

}  // namespace civrules::ai
