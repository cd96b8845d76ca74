// Checks a fact that a host passes in, and turns its ids and names into the engine's.

#include "host/fact_table.hpp"

namespace civrules::host {
namespace {

constexpr HostId most_adjacent_cells = 255;

int find_party(const State& state, Party party, HostId id) {
  switch (party) {
    case Party::none: return -1;
    case Party::player: return state.players.find(id).value();
    case Party::city: return state.cities.find(id).value();
    case Party::unit: return state.units.find(id).value();
    case Party::tile: return state.find_tile(id).value();
    case Party::cell: break;
  }
  if (id >= most_adjacent_cells) {
    throw Error(Fault::out_of_range, "the cells around a city are numbered from 0 to {}, not {}",
                most_adjacent_cells - 1, id);
  }
  return static_cast<int>(id);
}

int find_other(const State& state, const FactInfo& fact, const Statement& statement) {
  if (statement.value == 0 && fact.values.zero_needs_no_other) {
    return -1;
  }
  if (statement.other.has_value() != (fact.other != Party::none)) {
    throw Error(Fault::bad_argument, "{} {}", fact.name,
                statement.other ? "is not a link: it takes no second id"
                                : "is a link: it needs a second id");
  }
  return find_party(state, fact.other, statement.other.value_or(0));
}

int find_named(const State& state, const FactInfo& fact, const Statement& statement) {
  if (fact.is_label || (statement.value == 0 && fact.values.zero_needs_no_name)) {
    return -1;
  }
  if (statement.name.empty() == fact.names.has_value()) {
    throw Error(Fault::bad_argument, "{} {}", fact.name,
                fact.names ? fmt::format("needs the name of some {}", name_of(*fact.names))
                           : "takes no name");
  }
  return fact.names ? state.book->find(*fact.names, statement.name) : -1;
}

}  // namespace

void check_range(std::string_view what, std::int64_t value, std::int64_t min, std::int64_t max) {
  if (value < min || value > max) {
    throw Error(Fault::out_of_range, "{} must be {}, not {}", what,
                min == max ? std::to_string(min) : fmt::format("from {} to {}", min, max), value);
  }
}

Entry resolve(const State& state, const FactInfo& fact, const Statement& statement) {
  check_range(fact.name, statement.value, fact.values.min, fact.values.max);
  const Entry entry{.subject = find_party(state, fact.subject, statement.subject),
                    .other = find_other(state, fact, statement),
                    .named = find_named(state, fact, statement),
                    .text = statement.value != 0 ? statement.name : "",
                    .value = statement.value};
  if (fact.subject == fact.other && entry.other >= 0 && entry.subject == entry.other) {
    throw Error(Fault::conflict, "{} cannot link {} to itself", fact.name, statement.subject);
  }
  return entry;
}

}  // namespace civrules::host
