#pragma once

#include <memory>

#include "engine/context.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// One event, fired for city after city. Each city's rules see its neighbours as they were when the
/// round began, so that what spreads moves one step a round, whichever city comes first. Neighbours
/// are other cities and tiles: all but the city itself, its centre, and what players hold.
class Round {
 public:
  /// Outside any round, rules see the present.
  Round() = default;
  /// Copies the world.
  explicit Round(const World& world);

  explicit operator bool() const { return start_ != nullptr; }
  /// The context, with its `round_start` unless it names something that is newer than the round.
  Context with_start(const World& now, Context context) const;

 private:
  std::shared_ptr<const World> start_;
};

/// Whether the requirement itself looks at other cities or tiles.
bool reads_neighbours(const Requirement& requirement);
/// The events that have an effect that may do so, or that may fire such an event. Only these need a
/// round.
IdVector<EventId, std::uint8_t> events_that_read_neighbours(const Ruleset& rules);

}  // namespace civrules
