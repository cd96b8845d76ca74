#pragma once

#include <type_traits>

#include "host/facts/fact_table.hpp"

// Most facts are just a member of some struct. These find that struct for a fact.

namespace civrules::host {

/// The formula facts of the subject. `state` may be const.
template <class Facts>
auto& formula_facts_of(auto& state, const ResolvedFact& fact) {
  if constexpr (std::is_same_v<Facts, FormulaFacts::OfCity>) {
    return state.formula_facts.cities[fact.city()];
  } else {
    static_assert(std::is_same_v<Facts, FormulaFacts::OfUnit>);
    return state.formula_facts.units[fact.unit()];
  }
}

template <class Facts, class Member>
const Member& member_of(const HostState& state, const ResolvedFact& fact, Member Facts::*member) {
  if constexpr (std::is_same_v<Facts, GameDate>) {
    return state.world.date().*member;
  } else if constexpr (std::is_same_v<Facts, WorldFacts>) {
    return state.world.facts().*member;
  } else if constexpr (std::is_base_of_v<Facts, DiplomaticStance>) {
    return state.world.stance(fact.player(), PlayerId(fact.other)).*member;
  } else if constexpr (std::is_base_of_v<Facts, Player>) {
    return state.player(fact.player()).*member;
  } else if constexpr (std::is_base_of_v<Facts, City>) {
    return state.city(fact.city()).*member;
  } else if constexpr (std::is_base_of_v<Facts, Unit>) {
    return state.unit(fact.unit()).*member;
  } else if constexpr (std::is_base_of_v<Facts, Tile>) {
    return state.tile(fact.tile()).*member;
  } else if constexpr (std::is_same_v<Facts, TerrainWithExtras>) {
    return state.world.ground(fact.tile()).*member;
  } else {
    return formula_facts_of<Facts>(state, fact).*member;
  }
}

/// Only for the members that may be written directly.
template <class Facts, class Member>
Member& writable_member_of(HostState& state, const ResolvedFact& fact, Member Facts::*member) {
  if constexpr (std::is_same_v<Facts, DiplomaticStanceDetails>) {
    return state.world.details(fact.player(), PlayerId(fact.other)).*member;
  } else if constexpr (std::is_same_v<Facts, PlayerDetails>) {
    return state.world.details(fact.player()).*member;
  } else if constexpr (std::is_same_v<Facts, CityDetails>) {
    return state.world.details(fact.city()).*member;
  } else if constexpr (std::is_same_v<Facts, UnitDetails>) {
    return state.world.details(fact.unit()).*member;
  } else if constexpr (std::is_same_v<Facts, TileDetails>) {
    return state.world.details(fact.tile()).*member;
  } else {
    return formula_facts_of<Facts>(state, fact).*member;
  }
}

template <EntityKind entity_kind>
VariableHolder variable_holder(const ResolvedFact& fact) {
  return {entity_kind == EntityKind::player ? fact.player() : PlayerId(),
          entity_kind == EntityKind::city ? fact.city() : CityId()};
}

/// The tax rate that the fact names. Null for an output that has none.
auto* rate_of(auto& state, const ResolvedFact& fact) {
  auto& rates = state.formula_facts.players[fact.player()].rates;
  const auto output = static_cast<OutputType>(fact.named);
  return output == OutputType::science  ? &rates.science
         : output == OutputType::gold   ? &rates.tax
         : output == OutputType::luxury ? &rates.luxury
                                        : nullptr;
}

}  // namespace civrules::host
