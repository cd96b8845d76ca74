#pragma once

#include "engine/conditions/truth.hpp"
#include "engine/context.hpp"
#include "rules/conditions/condition.hpp"

// The uncached evaluator of conditions. It defines what every rule means: the mask cache calls it
// for single terms, and tests check that the two give the same answers.

namespace civrules {

class World;

Truth evaluate(const World& world, const Requirement& requirement, const Context& context);
Truth evaluate(const World& world, const Condition& condition, const Context& context);

inline bool holds(const World& world, const Condition& condition, const Context& context) {
  return evaluate(world, condition, context) == Truth::yes;
}
inline bool may_hold(const World& world, const Condition& condition, const Context& context) {
  return evaluate(world, condition, context) != Truth::no;
}

/// Whether the building is obsolete for this player and city, whoever owns it. Either may be empty.
bool is_obsolete(const World& world, BuildingId building, PlayerId player, CityId city);

}  // namespace civrules
