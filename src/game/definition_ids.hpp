#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

#include "base/fields.hpp"
#include "engine/world_facts.hpp"
#include "rules/ruleset.hpp"

// For code that walks a game's state through `fields`, and must treat the ids of definitions
// (techs, unit types and so on) differently from those of players, cities, units and tiles.

namespace civrules::game {

template <class Type, class... Choices>
concept OneOf = (std::is_same_v<Type, Choices> || ...);

/// An id that the ruleset assigns, and not one that is assigned during a game.
template <class Type>
concept IsDefinitionId =
    IsId<Type> && !OneOf<Type, PlayerId, CityId, UnitId, TileId, TerrainWithExtrasId>;

/// A table with one value for each definition of some kind.
template <class Type>
concept IsKeyedByDefinition = requires(const Type& table) {
  { *table.ids().begin() } -> IsDefinitionId;
};

/// The ruleset's catalogs of named definitions that a game's state can refer to.
inline auto catalogs_in_state(const Ruleset& rules) {
  return std::tie(rules.achievements, rules.actions, rules.buildings, rules.counters,
                  rules.disasters, rules.discoveries, rules.events, rules.extras, rules.goods,
                  rules.governments, rules.knowledges, rules.multipliers, rules.nations,
                  rules.specialists, rules.styles, rules.techs, rules.terrains, rules.unit_types,
                  rules.variables);
}

/// How many definitions of this kind the ruleset has.
template <class Definition>
std::size_t definition_count(const Ruleset& rules, Id<Definition> /*kind*/) {
  if constexpr (std::is_same_v<Definition, CityTrait>) {
    return rules.traits.size();
  } else if constexpr (std::is_same_v<Definition, EventEffect>) {
    return rules.event_effects.size();
  } else if constexpr (std::is_same_v<Definition, Outcome>) {
    return rules.outcomes.size();
  } else if constexpr (std::is_same_v<Definition, ChoiceOption>) {
    return rules.options.size();
  } else {
    return std::get<const DefinitionCatalog<Definition>&>(catalogs_in_state(rules)).size();
  }
}

}  // namespace civrules::game
