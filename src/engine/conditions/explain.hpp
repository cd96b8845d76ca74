#pragma once

#include <string>
#include <vector>

#include "engine/conditions/evaluate.hpp"
#include "rules/definitions/effect_type.hpp"
#include "rules/events/formula.hpp"

namespace civrules {

/// A part of a condition that keeps the whole from holding.
struct UnmetCondition {
  const Condition* condition = nullptr;
  /// What that part evaluates to.
  Truth truth = Truth::maybe;
  /// Such as `needs MinSize "8" (City), but the size is 3`.
  std::string text;
};

/// Why the condition does not certainly hold. Empty if it does.
std::vector<UnmetCondition> why_not(const World& world, const Condition& condition,
                                    const Context& context);

/// Describes the fact that the requirement tests, such as `the size is 3`.
std::string actual_value(const World& world, const Requirement& requirement,
                         const Context& context);
std::string actual_value(const World& world, const ComparedFormula& sides, const Context& context);

/// One effect's part in a total.
struct EffectContribution {
  EffectId effect;
  /// What the effect adds. 0 if its condition does not hold.
  int value = 0;
  /// Why its condition does not hold. Empty if it does.
  std::vector<UnmetCondition> obstacles;
};

/// Every effect of the type, in load order. The values add up to World::effect().
std::vector<EffectContribution> explain_effect(const World& world, EffectType type,
                                               const Context& context);

}  // namespace civrules
