#pragma once

#include <map>

#include "engine/world_facts.hpp"

namespace civrules {

/// Whether the group passes a requirement on a discovery, a knowledge or a trait.
bool group_passes(const CityDiscoveryState& group, const Requirement& requirement);

/// Counts the cities that pass such requirements, so that a test of all of a player's cities, or of
/// the world's, need not visit each. A requirement is counted from when it is first asked about.
class DiscoveryRequirementCounts {
 public:
  /// Whether some city of `owner` passes, or any city if `owner` is empty.
  bool some_pass(const WorldFacts& facts, const Requirement& requirement, PlayerId owner);

  /// Updates the counts when the group of one of `owner`'s cities changes.
  void replace(PlayerId owner, const CityDiscoveryState& before, const CityDiscoveryState& after);
  /// Drops all counts. Call it after a city is added, removed or changes owner.
  void clear() { counts_.clear(); }

 private:
  struct PassingCities {
    int total = 0;
    IdVector<PlayerId, int> by_owner;

    void add(PlayerId owner, int change) {
      total += change;
      by_owner.grow_to(owner) += change;
    }
  };

  std::map<Requirement, PassingCities> counts_;
};

}  // namespace civrules
