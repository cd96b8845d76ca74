#pragma once

#include "mechanics/fog/observer.hpp"

namespace civrules {

/// What to assume of a negated condition: its best case is the worst case of the whole.
constexpr Assume opposite(Assume assume) {
  if (assume == Assume::absent) {
    return assume;
  }
  return assume == Assume::best ? Assume::worst : Assume::best;
}

/// Evaluates a condition by what a player knows. Where the player cannot tell whether a
/// requirement holds, or it reads one of the `hidden` parts of the context, `assume` decides.
Truth evaluate_as_known(const Observer& observer, const Condition& condition,
                        const Context& context, Assume assume, Slots hidden);

}  // namespace civrules
