#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "base/random.hpp"
#include "engine/world.hpp"
#include "rules/events/formula.hpp"

// Finds a target's candidates, and picks among them. Each `context` is that of the event.

namespace civrules {

/// One of the things that a target looks at, in the order of `TargetKind`.
using TargetThing = std::variant<CityId, UnitId, TileId, PlayerId>;

bool exists(const World& world, TargetThing thing);
/// A player is its own owner. A tile may have none.
PlayerId owner_of(const World& world, TargetThing thing);
bool has_wanted_owner(const World& world, const EventTarget& target, const Context& context,
                      TargetThing thing);

/// The context in which the target's condition and `by` are asked of the thing.
Context candidate_context(const World& world, const Context& context, TargetThing thing);
/// The context in which an outcome happens to the thing.
Context picked_context(const World& world, const EventTarget& target, const Context& context,
                       TargetThing thing);

/// The things that have a wanted owner and are in reach, oldest first, or for a host in the order
/// of its ids. The time is in proportion to the tiles in reach, or to the owners' things if fewer.
Result<std::vector<TargetThing>, AmountFault> things_in_reach(const World& world,
                                                              const EventTarget& target,
                                                              const Context& context);
AmountResult count_candidates(const World& world, const EventTarget& target,
                              const Context& context);

/// A target's candidates at one moment, with all that decides which are picked.
struct TargetCandidates {
  struct Candidate {
    TargetThing thing;
    /// The value of `by`, or 1 without it. For Random it is a weight, from 0 to 2^31 - 1.
    std::int64_t score = 1;
  };

  /// For Most and Least the best come first, and among equals the oldest.
  std::vector<Candidate> all;
  /// How many are picked, before the chance of each. At most the number of those that can be.
  std::size_t count = 0;
  std::int64_t chance = 1;
  std::int64_t chance_sides = 1;
  /// Why a number of the target has no value. If this is not empty, nothing is picked.
  std::string fault;
};

TargetCandidates find_candidates(const World& world, const EventTarget& target,
                                 const Context& context);
std::vector<TargetThing> pick_among(const TargetCandidates& candidates, TargetPick pick,
                                    RandomStream& random);

/// Whether an effect with this outcome fires only when its target has something to pick.
inline bool waits_for_candidate(const Outcome& outcome) {
  return outcome.target && !outcome.delay && !outcome.otherwise;
}
/// Whether it does so, and the target has nothing now.
bool lacks_candidate(const World& world, const Outcome& outcome, const Context& context);

}  // namespace civrules
