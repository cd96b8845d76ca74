#pragma once

#include <string>
#include <vector>

#include "rules/ruleset.hpp"

namespace civrules::author::lint {

/// Demands that a requirement gives yes, or with `present` false, that it gives no. Maybe meets
/// neither demand.
struct RequirementConstraint {
  Requirement test;
  bool present = true;
  Span span;
  /// If not null, an operator on neighbours that takes the place of `test`. It is only compared for
  /// equality.
  const Condition* neighbour_test = nullptr;

  RequirementConstraint opposite() const { return {test, !present, span, neighbour_test}; }
};

/// Constraints that must all be met.
using RequirementConstraints = std::vector<RequirementConstraint>;

/// The condition in disjunctive normal form: for each alternative, the constraints that must all be
/// met. Parts that would make it too large are dropped, so an alternative may demand less than the
/// condition does, but never more.
std::vector<RequirementConstraints> alternatives_of(const Condition& condition);
/// The constraints of the plain and negated requirements that must all hold. Nested parts are
/// skipped.
RequirementConstraints rows_of(const Condition& condition);

/// Whether the two are about the same test, whether or not either is negated.
bool have_same_test(const RequirementConstraint& a, const RequirementConstraint& b);

/// In the words of the ruleset's own version, such as `not Building "Temple" (City)`.
std::string describe(const Ruleset& rules, const RequirementConstraint& constraint);

}  // namespace civrules::author::lint
