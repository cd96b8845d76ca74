#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/conditions/evaluate.hpp"
#include "host/host_context.hpp"

// The queries that a host can make of its world. Each throws at an unknown id or name, and at
// a required fact that has not been stated.

namespace civrules::host {

/// The total of an effect type.
int effect(const HostState& state, std::string_view type, const HostContext& host_context);

/// Whether the definition's requirements hold, and there is no known_obstacle(). Throws for a kind
/// that has none. Only an action reads `target`, and it is never maybe.
Truth allows(const HostState& state, HostNameKind kind, std::string_view name,
             const HostContext& host_context, const HostContext& target);

/// Whether one rule holds in a context, and if not, why not.
struct RuleExplanation {
  /// The name of the rule's section, or of the definition whose requirements these are.
  std::string rule;
  std::string place;
  /// What an effect adds, or the chance that an event effect fires, in millionths. Otherwise 1.
  /// Always 0 if there are obstacles.
  int value = 0;
  /// A line for each unmet requirement. Empty if the rule holds.
  std::vector<std::string> obstacles;
};

/// Explains each effect of an effect type or an event, or each enabler of an action, in load order.
/// For any other kind, it explains the definition's own requirements.
std::vector<RuleExplanation> why(const HostState& state, HostNameKind kind, std::string_view name,
                                 const HostContext& host_context, const HostContext& target);

/// Tests one requirement, written as in a rules file. `range` may be empty.
Truth test(const HostState& state, std::string_view type, std::string_view name,
           std::string_view range, const HostContext& host_context);

}  // namespace civrules::host
