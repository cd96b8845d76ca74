#pragma once

#include <algorithm>
#include <type_traits>

#include "engine/conditions/evaluate.hpp"
#include "host/facts/fact_members.hpp"

// The functions that read each row of the table of facts: see HostFactInfo::get.

namespace civrules::host::getters {

template <class Value>
std::int64_t as_number(const Value& value) {
  if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
    return static_cast<std::int64_t>(value);
  } else if constexpr (requires { *value; }) {
    return value ? as_number(*value) : -1;
  } else {
    return value.value();
  }
}

template <auto member>
std::int64_t plain(const HostState& state, const ResolvedFact& fact) {
  return as_number(member_of(state, fact, member));
}

/// For a member that is a set of definitions.
template <auto member>
std::int64_t has(const HostState& state, const ResolvedFact& fact) {
  const auto& set = member_of(state, fact, member);
  return set.contains(decltype (*set.begin())(fact.named)) ? 1 : 0;
}

/// For a member that has a number for each definition.
template <auto member>
std::int64_t each(const HostState& state, const ResolvedFact& fact) {
  return *std::next(member_of(state, fact, member).begin(), fact.named);
}

inline std::string year_name(const HostState& state, const ResolvedFact& /*fact*/) {
  return state.year_label;
}

inline std::int64_t setting(const HostState& state, const ResolvedFact& fact) {
  return state.settings()[static_cast<Setting>(fact.named)];
}

inline std::int64_t fixed_roll(const HostState& state, const ResolvedFact& /*fact*/) {
  return as_number(state.events.fixed_roll());
}

template <EntityKind entity_kind>
std::int64_t variable(const HostState& state, const ResolvedFact& fact) {
  return state.world.variables(variable_holder<entity_kind>(fact))[RuleVariableId(fact.named)]
      .value;
}

template <EntityKind entity_kind>
std::int64_t expiry(const HostState& state, const ResolvedFact& fact) {
  return state.world.variables(variable_holder<entity_kind>(fact))[RuleVariableId(fact.named)]
      .turns_left;
}

// Players.

inline std::string player_name(const HostState& state, const ResolvedFact& fact) {
  return state.players.label(fact.player());
}

inline std::int64_t rate(const HostState& state, const ResolvedFact& fact) {
  const int* const share = rate_of(state, fact);
  return share != nullptr ? *share : 0;
}

inline std::int64_t ship_parts(const HostState& state, const ResolvedFact& fact) {
  return state.spaceship(fact.player()).parts[static_cast<ShipPart>(fact.named)];
}

inline std::int64_t ship_launched(const HostState& state, const ResolvedFact& fact) {
  return state.spaceship(fact.player()).arrival_year ? 1 : 0;
}

// Cities.

inline std::string city_name(const HostState& state, const ResolvedFact& fact) {
  return state.cities.label(fact.city());
}

inline std::int64_t status(const HostState& state, const ResolvedFact& fact) {
  const Requirement asked{
      .kind = RequirementKind::city_status, .range = Range::city, .value = fact.named};
  return evaluate(state.world, asked, state.world.context(fact.city())) == Truth::yes ? 1 : 0;
}

inline std::int64_t citizens(const HostState& state, const ResolvedFact& fact) {
  return std::max(0, state.city(fact.city()).citizens_of(PlayerId(fact.other)));
}

inline const TradeRoute* route_in(const HostState& state, const ResolvedFact& fact) {
  const std::vector<TradeRoute>& routes = state.city(fact.city()).routes;
  const auto found = std::ranges::find(routes, CityId(fact.other), &TradeRoute::partner);
  return found != routes.end() ? &*found : nullptr;
}

inline std::int64_t route(const HostState& state, const ResolvedFact& fact) {
  const TradeRoute* const found = route_in(state, fact);
  if (found == nullptr) {
    return 0;
  }
  switch (found->direction) {
    case TradeRouteDirection::from: return 2;
    case TradeRouteDirection::to: return 3;
    default: return 1;
  }
}

inline std::int64_t route_goods(const HostState& state, const ResolvedFact& fact) {
  const TradeRoute* const found = route_in(state, fact);
  return found != nullptr ? found->goods.value() : -1;
}

template <auto member>
std::int64_t production(const HostState& state, const ResolvedFact& fact) {
  return (state.production(fact.city()).*member).value();
}

inline std::int64_t cell_quantity(const HostState& state, const ResolvedFact& fact) {
  const auto& cells = state.city(fact.city()).hosted->cells;
  const auto index = static_cast<std::size_t>(fact.other + 1);
  const CellQuantityId id(fact.named);
  return index < cells.size() && cells[index].contains(id) ? cells[index][id] : 0;
}

inline std::int64_t neighbour(const HostState& state, const ResolvedFact& fact) {
  return std::ranges::count(state.city(fact.city()).hosted->neighbours, CityId(fact.other));
}

inline std::int64_t discovery(const HostState& state, const ResolvedFact& fact) {
  return state.city(fact.city()).group.discoveries[DiscoveryId(fact.named)].held ? 1 : 0;
}

inline std::int64_t knowledge(const HostState& state, const ResolvedFact& fact) {
  return state.city(fact.city()).group.value_of(CityKnowledgeId(fact.named));
}

inline std::int64_t knowledge_limit(const HostState& state, const ResolvedFact& fact) {
  const auto& level = state.city(fact.city()).group.knowledges[CityKnowledgeId(fact.named)];
  return level ? level->limit : 0;
}

inline std::int64_t trait(const HostState& state, const ResolvedFact& fact) {
  return state.city(fact.city()).group.has(CityTraitId(fact.named)) ? 1 : 0;
}

inline std::int64_t modifier(const HostState& state, const ResolvedFact& fact) {
  return state.city(fact.city()).group.modifiers[static_cast<DiscoveryModifier>(fact.named)];
}

}  // namespace civrules::host::getters
