#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "host/host_context.hpp"
#include "messages/obstacles.hpp"

// Whether our own game would take an order, by the checks that it makes.

namespace civrules::host {

/// Whether something is legal now, and for an action or a step, how it would be done.
struct Legality {
  std::optional<Obstacle> obstacle;
  /// The ruleset's action that would be done. Empty if there is none.
  std::string action;
  /// In gold. It is also set if the price is the only obstacle.
  std::optional<int> price;
  /// In percent.
  int chance = 0;
  bool spends_actor = false;
};

/// `kind` is building, unit_type, tech, government, specialist, action, activity, step or worker.
/// Throws if a part or a fact that the answer needs is missing.
Legality legality(const HostState& state, std::string_view kind, std::string_view name,
                  const HostContext& host_context, const HostContext& target);

/// Whether the world has a map and whole rules, and the contexts say which unit does the action to
/// what.
bool is_whole_order(const HostState& state, ActionId action, const ActionContexts& sides);

/// The obstacle that legality() would give, if the rules and the contexts are complete enough to
/// ask it. Otherwise just what is plain without them, such as that the city has the building.
std::optional<Obstacle> known_obstacle(const HostState& state, HostNameKind kind, int position,
                                       const HostContext& host_context, const HostContext& target);

}  // namespace civrules::host
