#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/host_rules.hpp"

namespace civrules::host {

/// A fact that some rule reads, and that only a host can supply.
struct RequiredHostFact {
  std::string_view fact;
  /// Which setting or quantity. Empty for all other facts.
  std::string name;
  /// One of the rules that read it.
  Span span;
  /// Whether the host has supplied it. `facts_read` leaves this for its caller to fill in.
  bool was_set = false;
};

/// The facts that the rules read, sorted by fact and name. A cell's quantities come from its tile
/// if the world has a map, and otherwise from facts about its city.
std::vector<RequiredHostFact> facts_read(const HostRules& host_rules, bool with_map);

}  // namespace civrules::host
