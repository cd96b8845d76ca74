#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/ruleset.hpp"

namespace civrules {

/// A fact about a player or a city that cached answers depend on.
struct WatchedFact {
  WatchedFactKind kind = WatchedFactKind::date;
  /// Which tech, building or variable. 0 for the other kinds.
  std::size_t id = 0;
};

/// Whose cached answers a change makes stale.
enum class InvalidationScope : std::uint8_t {
  /// Those of the city where the change happens.
  city,
  /// Those of the player, and of all its cities.
  player,
  everybody
};

/// A fact that a term reads, and whose cached answers go stale when it changes.
struct FactDependency {
  WatchedFact fact;
  InvalidationScope scope = InvalidationScope::city;
};

/// How the engine can cache a term, which is one of the parts of a condition that must all hold.
struct ConditionTermInputs {
  /// Nothing if the term must be tested again in each query.
  std::optional<CacheKey> key;
  std::vector<FactDependency> dependencies;
};

/// Finds what the term reads, and so which table can cache it.
ConditionTermInputs inputs_of(const Ruleset& rules, const Condition& term);

}  // namespace civrules
