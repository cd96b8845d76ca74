#pragma once

#include <memory>

#include "engine/context.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// A snapshot of the world for firing one event in each city in turn. A city's rules read its
/// neighbours from the snapshot, so that anything that spreads moves one step a round, whatever the
/// order of the cities. Neighbours are all other cities and tiles. The city itself, its centre tile
/// and the players are read from the current world.
class EventRoundSnapshot {
 public:
  /// No round: rules see the neighbours as they are at present.
  EventRoundSnapshot() = default;
  /// Begins a round by copying the world.
  explicit EventRoundSnapshot(const World& world);

  explicit operator bool() const { return start_ != nullptr; }
  /// Sets the context's `round_start`, unless the context has a player or city that did not exist
  /// when the round began.
  Context with_start(const World& now, Context context) const;

 private:
  std::shared_ptr<const World> start_;
};

/// Marks each event with an effect that may read a city's neighbours, and each that may fire such
/// an event. Only these need a round.
IdVector<EventId, std::uint8_t> events_that_read_neighbours(const Ruleset& rules);

}  // namespace civrules
