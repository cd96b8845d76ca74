#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "rules/ruleset.hpp"

namespace civrules::author::lint {

/// What a condition or an outcome is given to look at.
struct Scope {
  /// Such as `Max_Rates` or `the event Hut`.
  std::string name;
  /// The most that it ever has.
  Slots slots;
  std::optional<RequirementKind> topic;
};

/// A condition where it stands in the rules.
struct Site {
  enum class Role : std::uint8_t {
    plain,
    /// Freeciv insists on certain rows, whether or not the others imply them.
    enabler,
    /// Asked of a building that is not built yet, so its Building rows are not tested.
    construction,
    /// A row that gives maybe counts as met.
    lenient,
    /// Freeciv tells from its TerrainClass row where the units that an extra carries can move.
    footing,
    /// Any one of its rows is enough.
    alternatives
  };

  const Condition* condition = nullptr;
  /// The header of its section.
  Span span;
  /// What follows if it cannot hold, such as `this effect never applies`.
  std::string loss;
  /// Nothing if we do not know it.
  std::optional<Scope> scope;
  Role role = Role::plain;
  /// Whether its city is sure to be its player's.
  bool owns_city = false;
};

/// An outcome where it can come about.
struct Occasion {
  const Outcome* outcome = nullptr;
  Scope scope;
};

// The results point into the rules.

/// Without the effects and enablers that a version implies, and no file writes.
std::vector<Site> sites_of(const Ruleset& rules);
std::vector<Occasion> occasions_of(const Ruleset& rules);

/// Calls `visit` with each effect of gaining the discovery, and of losing it.
void for_each_effect(const Discovery& discovery, const auto& visit) {
  std::ranges::for_each(discovery.gain_effects, visit);
  std::ranges::for_each(discovery.loss_effects, visit);
}

}  // namespace civrules::author::lint
