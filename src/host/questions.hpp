#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/evaluate.hpp"
#include "host/situation.hpp"

// What a host can ask of its world. Each throws at an id or a name that is not known.

namespace civrules::host {

int effect(const State& state, std::string_view type, const Situation& situation);

/// Whether the definition's requirements hold. Throws for a kind that has none. Only an action
/// reads `target`, and it is never maybe.
Truth allows(const State& state, Kind kind, std::string_view name, const Situation& situation,
             const Situation& target);

/// How one rule stands.
struct Finding {
  /// A section; or a definition, for its own requirements.
  std::string rule;
  std::string place;
  /// What an effect adds, or the chance that an event effect fires, in millionths. Otherwise 1.
  /// Always 0 if there are obstacles.
  int value = 0;
  /// Empty if it holds.
  std::vector<std::string> obstacles;
};

/// A finding for each effect of a type or an event, or each enabler of an action, in load order; or
/// the one of a definition's requirements.
std::vector<Finding> why(const State& state, Kind kind, std::string_view name,
                         const Situation& situation, const Situation& target);

}  // namespace civrules::host
