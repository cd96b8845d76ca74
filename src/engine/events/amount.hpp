#pragma once

#include <optional>

#include "base/random.hpp"
#include "engine/world.hpp"
#include "rules/events/formula.hpp"

namespace civrules {

/// Evaluates the outcome's amount, and checks it against the outcome's range.
AmountResult amount_of(const World& world, const Outcome& outcome, const Context& context,
                       RandomStream& random);

/// The fault that amount_of() would give now whatever rand() returns, if there is one.
std::optional<AmountFault> certain_fault(const World& world, const Outcome& outcome,
                                         const Context& context);

}  // namespace civrules
