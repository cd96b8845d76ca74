#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "game/game.hpp"

// Chances worked out from the rules, with no sampling. Each is from 0 to 1.

namespace civrules::author {

/// The chance that just these event effects fire, in load order.
struct EventResult {
  std::vector<EventEffectId> effects;
  double chance = 0;
};

struct EventOdds {
  /// The likeliest first. The result with no effects is among them if it is likely enough.
  std::vector<EventResult> results;
  /// Of all the results that there was no room for.
  double unlisted = 0;
  /// That no effect fires.
  double nothing = 1;
};

/// What would come of firing the event now. Effects that share a die share one roll, and dice are
/// independent, so that n dice can make 2^n results: it lists the `most` likeliest.
EventOdds event_odds(const World& world, EventId event, const Context& context, std::size_t most);

/// When a city will make a discovery by itself, with no help from its neighbours.
struct DiscoveryOdds {
  struct Milestone {
    std::int64_t turns = 0;
    /// That the wait is no longer.
    double chance = 0;
  };

  bool held = false;
  bool can_gain = false;
  /// In turns, if the wait has been drawn already.
  std::optional<std::int64_t> due_in;

  // Of a wait that was drawn now, in turns.
  double mean = 0;
  /// From one turn to the longest wait. Each turn but the last adds the same chance.
  std::vector<Milestone> milestones;
};

DiscoveryOdds discovery_odds(const game::Game& game, CityId city, DiscoveryId discovery);

}  // namespace civrules::author
