#pragma once

#include "mechanics/fog/observer.hpp"

namespace civrules {

/// What to assume of a negated condition: its best case is the worst case of the whole.
constexpr FogAssumption opposite(FogAssumption assume) {
  if (assume == FogAssumption::absent) {
    return assume;
  }
  return assume == FogAssumption::best ? FogAssumption::worst : FogAssumption::best;
}

/// Evaluates a condition by what a player knows. Where the player cannot tell whether a
/// requirement holds, or it reads one of the `hidden` parts of the context, `assume` decides.
Truth evaluate_as_known(const FogObserver& observer, const Condition& condition,
                        const Context& context, FogAssumption assume, ContextSlots hidden);

}  // namespace civrules
