#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "rules/conditions/condition.hpp"

// What a condition comes to if one of the things that it names is there, or is not.

namespace civrules::ai {

/// A requirement of a rule, as something whose coming or going turns the rule on.
struct Cause {
  Requirement requirement;
  bool present = true;
  /// What must hold for it to make the difference.
  Condition others;
};

/// One for each thing that the condition names outside a count of neighbours. `others` is not set.
std::vector<Cause> causes_in(const Condition& condition);
bool names_the_same(const Requirement& a, const Requirement& b);

using AssumedTruth = std::function<std::optional<bool>(const Requirement&)>;
/// The condition, with each requirement replaced by what `truth_of` gives for it, if anything.
Condition assuming(const Condition& condition, const AssumedTruth& truth_of);
bool is_never(const Condition& condition);

}  // namespace civrules::ai
