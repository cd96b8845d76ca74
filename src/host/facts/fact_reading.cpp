#include "host/facts/fact_reading.hpp"

#include <algorithm>
#include <numeric>

namespace civrules::host {
namespace {

void require_stated(const HostState& state, const HostFactInfo& info, const ResolvedFact& fact) {
  // A thing that was never given a tile is on none, which is a true answer.
  if (info.required && !tile_facts.contains(*info.required)) {
    state.require(RequiredFacts{*info.required},
                  {.player = fact.player(), .city = fact.city(), .unit = fact.unit()},
                  "reading it");
  }
  if (!info.names && info.other == EntityKind::none &&
      info.get(state, fact) == HostState::unknown_turn) {
    state.require(RequiredFacts{RequiredFact::turn}, {}, "reading it");
  }
}

HostId host_id_of(const HostState& state, EntityKind kind, int thing) {
  switch (kind) {
    case EntityKind::player: return *state.players.host_id(PlayerId(thing));
    case EntityKind::city: return *state.cities.host_id(CityId(thing));
    case EntityKind::unit: return *state.units.host_id(UnitId(thing));
    default: return static_cast<HostId>(thing);
  }
}

/// The things that the fact may link its subject to. Just -1 if the fact is no link.
std::vector<int> possible_links(const HostState& state, const HostFactInfo& info,
                                const ResolvedFact& fact) {
  std::vector<int> others;
  if (info.other == EntityKind::none) {
    others = {-1};
  } else if (info.values.is_choice && !info.names) {
    others = {static_cast<int>(info.get(state, fact))};
    std::erase(others, -1);
  } else if (info.other == EntityKind::player) {
    std::ranges::transform(state.world.players(), std::back_inserter(others), &PlayerId::value);
    std::erase(others, info.subject == EntityKind::player ? fact.subject : -1);
  } else if (const City& city = state.city(fact.city()); info.other == EntityKind::cell) {
    others.resize(city.hosted->cells.size() - 1);
    std::iota(others.begin(), others.end(), 0);
  } else {
    std::ranges::transform(city.hosted->neighbours, std::back_inserter(others), &CityId::value);
    for (const TradeRoute& route : city.routes) {
      std::erase(others, route.partner.value());
      others.push_back(route.partner.value());
    }
  }
  return others;
}

/// Adds the values of a fact whose subject and second id are settled.
void add_values(const HostState& state, const HostFactInfo& info, ResolvedFact fact,
                std::vector<FactValue>& values) {
  const std::optional<HostId> other =
      fact.other >= 0 ? std::optional(host_id_of(state, info.other, fact.other)) : std::nullopt;
  if (!info.names) {
    if (const std::int64_t value = info.values.is_choice ? 1 : info.get(state, fact);
        value != 0 || !other) {
      values.push_back({other, "", value});
    }
    return;
  }
  const std::span<const HostDefinition> names = state.host_rules->list(*info.names);
  if (info.values.is_choice) {
    if (const std::int64_t chosen = info.get(state, fact); chosen >= 0) {
      values.push_back({other, names[chosen].name, 1});
    }
    return;
  }
  // Everybody knows the tech "None".
  const int first = info.names == HostNameKind::tech ? tech_none.value() + 1 : 0;
  for (fact.named = first; fact.named < std::ssize(names); ++fact.named) {
    if (const std::int64_t value = info.get(state, fact); value != 0) {
      values.push_back({other, names[fact.named].name, value});
    }
  }
}

}  // namespace

std::int64_t read_fact(const HostState& state, HostFact asked) {
  const HostFactInfo& info = fact_table()[state.host_rules->find(HostNameKind::fact, asked.fact)];
  asked.value = 1;
  const ResolvedFact fact = resolve(state, info, asked);
  if (info.get_label != nullptr) {
    return info.get_label(state, fact) == printable(fact.text) ? 1 : 0;
  }
  require_stated(state, info, fact);
  const std::int64_t value = info.get(state, fact);
  return info.values.is_choice ? int{value == (info.names ? fact.named : fact.other)} : value;
}

std::vector<FactValue> read_all(const HostState& state, std::string_view fact, HostId subject) {
  const HostFactInfo& info = fact_table()[state.host_rules->find(HostNameKind::fact, fact)];
  ResolvedFact resolved{.subject = find_entity(state, info.subject, subject)};
  std::vector<FactValue> values;
  if (info.get_label != nullptr) {
    if (std::string label = info.get_label(state, resolved); !label.empty()) {
      values.push_back({std::nullopt, std::move(label), 1});
    }
    return values;
  }
  require_stated(state, info, resolved);
  for (const int other : possible_links(state, info, resolved)) {
    resolved.other = other;
    add_values(state, info, resolved, values);
  }
  std::ranges::stable_sort(values, {}, &FactValue::other);
  return values;
}

}  // namespace civrules::host
