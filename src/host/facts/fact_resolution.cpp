// Checks a fact that a host passes in, and turns its ids and names into the engine's.

#include <fmt/core.h>

#include "host/facts/fact_table.hpp"

namespace civrules::host {
namespace {

constexpr HostId most_adjacent_cells = 255;

int find_other(const HostState& state, const HostFactInfo& fact, const HostFact& host_fact) {
  if (host_fact.value == 0 && fact.values.zero_needs_no_other) {
    return -1;
  }
  if (host_fact.other.has_value() != (fact.other != EntityKind::none)) {
    throw HostError(HostErrorKind::bad_argument, "{} {}", fact.name,
                    host_fact.other ? "is not a link: it takes no second id"
                                    : "is a link: it needs a second id");
  }
  return find_entity(state, fact.other, host_fact.other.value_or(0));
}

int find_named(const HostState& state, const HostFactInfo& fact, const HostFact& host_fact) {
  if (fact.get_label != nullptr || (host_fact.value == 0 && fact.values.zero_needs_no_name)) {
    return -1;
  }
  if (host_fact.name.empty() == fact.names.has_value()) {
    throw HostError(HostErrorKind::bad_argument, "{} {}", fact.name,
                    fact.names ? fmt::format("needs the name of some {}", name_of(*fact.names))
                               : "takes no name");
  }
  return fact.names ? state.host_rules->find(*fact.names, host_fact.name) : -1;
}

}  // namespace

int find_entity(const HostState& state, EntityKind entity_kind, HostId id) {
  switch (entity_kind) {
    case EntityKind::none: return -1;
    case EntityKind::player: return state.players.find(id).value();
    case EntityKind::city: return state.cities.find(id).value();
    case EntityKind::unit: return state.units.find(id).value();
    case EntityKind::tile: return state.find_tile(id).value();
    case EntityKind::cell: break;
  }
  if (id >= most_adjacent_cells) {
    throw HostError(HostErrorKind::out_of_range,
                    "the cells around a city are numbered from 0 to {}, not {}",
                    most_adjacent_cells - 1, id);
  }
  return static_cast<int>(id);
}

void check_range(std::string_view what, std::int64_t value, std::int64_t min, std::int64_t max) {
  if (value < min || value > max) {
    throw HostError(HostErrorKind::out_of_range, "{} must be {}, not {}", what,
                    min == max ? std::to_string(min) : fmt::format("from {} to {}", min, max),
                    value);
  }
}

ResolvedFact resolve(const HostState& state, const HostFactInfo& fact, const HostFact& host_fact) {
  check_range(fact.name, host_fact.value, fact.values.min, fact.values.max);
  const ResolvedFact resolved{.subject = find_entity(state, fact.subject, host_fact.subject),
                              .other = find_other(state, fact, host_fact),
                              .named = find_named(state, fact, host_fact),
                              .text = host_fact.value != 0 ? host_fact.name : "",
                              .value = host_fact.value};
  if (fact.subject == fact.other && resolved.other >= 0 && resolved.subject == resolved.other) {
    throw HostError(HostErrorKind::conflict, "{} cannot link {} to itself", fact.name,
                    host_fact.subject);
  }
  return resolved;
}

}  // namespace civrules::host
