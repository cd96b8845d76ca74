#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/game.hpp"

// Probabilities, from 0 to 1, that are computed from the rules without sampling.

namespace civrules::author {

/// One way in which an event can turn out: exactly these effects fire. They are in load order.
struct FiredEffectCombination {
  std::vector<EventEffectId> effects;
  double chance = 0;
  /// What scripts change besides, in order, such as "change_gold(Romans, 25)".
  std::vector<std::string> script_edits;
};

/// The chance of each candidate of a target, given that its outcome happens.
struct TargetOdds {
  struct Candidate {
    std::string name;
    double chance = 0;
  };

  EventTargetId target;
  /// The likeliest comes first. Nothing if there are too many to work out.
  std::optional<std::vector<Candidate>> candidates;
};

TargetOdds target_odds(const game::Game& game, EventTargetId target, const Context& context);

/// The chances of the ways in which one firing of an event can turn out.
struct EventOdds {
  /// The likeliest comes first. The result with no effects is among them if it is likely enough.
  std::vector<FiredEffectCombination> results;
  /// The total chance of the results that were too unlikely to be listed.
  double unlisted = 0;
  /// The chance that no effect fires, and no script changes anything.
  double nothing = 1;
  /// Whether the scripts have more branches than were tried. Those count as unlisted.
  bool has_untried_branches = false;
  /// For the targets of the effects that could fire.
  std::vector<TargetOdds> targets;
};

/// The possible results of firing the event now. Effects that share a die share one roll, and dice
/// are independent, so that n dice can make 2^n results: it lists the `most` likeliest.
EventOdds event_odds(const game::Game& game, EventId event, const Context& context,
                     std::size_t most);

/// When a city will make a discovery by itself, with no help from its neighbours.
struct DiscoveryOdds {
  /// A point on the cumulative distribution of the wait.
  struct WaitQuantile {
    std::int64_t turns = 0;
    /// The chance that the wait is at most `turns`.
    double chance = 0;
  };

  bool held = false;
  bool can_gain = false;
  /// The turns that are left, if the city's random wait has been drawn already.
  std::optional<std::int64_t> due_in;

  /// The mean length in turns of a wait that began now.
  double mean = 0;
  /// That wait's distribution, from one turn to the longest. Every turn but the last is equally
  /// likely.
  std::vector<WaitQuantile> quantiles;
};

DiscoveryOdds discovery_odds(const game::Game& game, CityId city, DiscoveryId discovery);

}  // namespace civrules::author
