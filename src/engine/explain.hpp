#pragma once

#include <string>
#include <vector>

#include "engine/evaluate.hpp"

namespace civrules {

/// One part of a condition that decided its result.
struct Reason {
  const Condition* condition = nullptr;
  /// What that part came to.
  Truth truth = Truth::maybe;
  /// Such as `needs MinSize "8" (City), but the size is 3`.
  std::string text;
};

/// Why the condition does not certainly hold. Empty if it does.
std::vector<Reason> why_not(const World& world, const Condition& condition, const Context& context);

/// What the world has where the requirement looks, such as `the size is 3`.
std::string actual_value(const World& world, const Requirement& requirement,
                         const Context& context);

/// One effect's part in a total.
struct EffectShare {
  EffectId effect;
  /// 0 if it does not hold.
  int value = 0;
  /// Empty if it holds.
  std::vector<Reason> obstacles;
};

/// Every effect of the type, in load order. The values add up to World::effect().
std::vector<EffectShare> explain_effect(const World& world, EffectType type,
                                        const Context& context);

}  // namespace civrules
