#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "host/host_rules.hpp"

// Which of a host's facts a whole ruleset reads.

namespace civrules::host {

/// A fact that some rule reads, and that only a host can supply.
struct FactRead {
  std::string_view fact;
  /// Which setting or quantity. Empty for all other facts.
  std::string name;
  /// One of the rules that read it.
  Span span;
  /// Whether the host has supplied it. `facts_read` leaves this for its caller to fill in.
  bool was_set = false;
};

/// The facts that the rules read, sorted by fact and name.
std::vector<FactRead> facts_read(const HostRules& host_rules, bool with_map);

/// Adds a warning for each place where a rule reads a fact that is not among `kept`, and an error
/// for each of those that is not the name of a fact. The report must have the rules' sources.
void check_kept_facts(const HostRules& host_rules, std::span<const std::string> kept,
                      Report& report);

}  // namespace civrules::host
