#pragma once

#include <string>
#include <vector>

#include "rules/ruleset.hpp"

namespace civrules::author::lint {

/// That a requirement gives yes, or that it gives no. Neither claim is met by maybe.
struct Claim {
  Requirement test;
  bool present = true;
  Span span;
  /// In place of `test`, an operator on neighbours, which is compared only as a whole.
  const Condition* around = nullptr;

  Claim opposite() const { return {test, !present, span, around}; }
};

using Claims = std::vector<Claim>;

/// The ways in which the condition can hold, each as the claims that must all be met. Whatever is
/// too intricate is left out, so a way may ask for less than the condition does, but never for
/// more.
std::vector<Claims> ways_of(const Condition& condition);
/// The claims of the plain and negated requirements that must all hold.
Claims rows_of(const Condition& condition);

/// Whether the two are about the same test, whichever way they point.
bool have_same_test(const Claim& a, const Claim& b);

/// In the words of the ruleset's own version, such as `not Building "Temple" (City)`.
std::string describe(const Ruleset& rules, const Claim& claim);

}  // namespace civrules::author::lint
