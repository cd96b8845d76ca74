#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/facts/fact_table.hpp"

// Reads facts back. Both functions throw at a required fact that has not been stated.

namespace civrules::host {

/// The value that would state the fact as it is: for a choice or a label, whether it is the one
/// given. `asked.value` is ignored.
std::int64_t read_fact(const HostState& state, HostFact asked);

/// The arguments of one call that would state a fact.
struct FactValue {
  std::optional<HostId> other;
  std::string name;
  std::int64_t value = 0;
};

/// All that the fact says of the subject. Where it takes a name or a second id, those whose value
/// is 0 are left out.
std::vector<FactValue> read_all(const HostState& state, std::string_view fact, HostId subject);

}  // namespace civrules::host
