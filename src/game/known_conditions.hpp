#pragma once

#include "game/observer.hpp"

namespace civrules::game {

/// What to assume of a condition that counts against the one in question.
constexpr Assume opposite(Assume assume) {
  if (assume == Assume::absent) {
    return assume;
  }
  return assume == Assume::best ? Assume::worst : Assume::best;
}

/// Evaluates a condition by what a player knows. This is the one place that says, for each type of
/// requirement, who can tell whether it holds.
Truth evaluate_as_known(const Observer& observer, const Condition& condition,
                        const Context& context, Assume assume, Slots hidden);

}  // namespace civrules::game
