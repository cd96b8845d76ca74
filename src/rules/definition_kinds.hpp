#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "rules/ruleset.hpp"

// The kinds of named thing that a ruleset defines, for code that treats them all alike.

namespace civrules {

enum class DefinitionKind : std::uint8_t {
  tech,
  unit_type,
  unit_class,
  building,
  government,
  multiplier,
  terrain,
  extra,
  specialist,
  action,
  event,
  variable,
  discovery,
  knowledge,
  achievement,
  disaster,
  goods,
  counter,
  nation,
  nation_group,
  style
};
template <>
inline constexpr auto names_of<DefinitionKind> =
    name_list("tech", "unit_type", "unit_class", "building", "government", "multiplier", "terrain",
              "extra", "specialist", "action", "event", "variable", "discovery", "knowledge",
              "achievement", "disaster", "goods", "counter", "nation", "nation_group", "style");

/// In the order of `DefinitionKind`.
inline constexpr std::tuple definition_catalogs{
    &Ruleset::techs,       &Ruleset::unit_types,  &Ruleset::unit_classes, &Ruleset::buildings,
    &Ruleset::governments, &Ruleset::multipliers, &Ruleset::terrains,     &Ruleset::extras,
    &Ruleset::specialists, &Ruleset::actions,     &Ruleset::events,       &Ruleset::variables,
    &Ruleset::discoveries, &Ruleset::knowledges,  &Ruleset::achievements, &Ruleset::disasters,
    &Ruleset::goods,       &Ruleset::counters,    &Ruleset::nations,      &Ruleset::nation_groups,
    &Ruleset::styles};
static_assert(std::tuple_size_v<decltype(definition_catalogs)> == count_of<DefinitionKind>);

struct DefinitionKindInfo {
  /// These two are in a player's words.
  std::string_view noun;
  std::string_view plural;
  /// What a requirement's name column holds when it names one. `nothing` if none can.
  RequirementValueKind value;
};

const DefinitionKindInfo& info_of(DefinitionKind kind);
std::optional<DefinitionKind> definition_kind_of(RequirementValueKind value);

/// Calls `visit(kind, member)` with the pointer to each catalog of a Ruleset.
constexpr void for_each_catalog(auto&& visit) {
  std::size_t kind = 0;
  std::apply([&](auto... member) { (visit(static_cast<DefinitionKind>(kind++), member), ...); },
             definition_catalogs);
}

template <class Definition>
constexpr DefinitionKind definition_kind_of() {
  DefinitionKind found{};
  for_each_catalog([&]<class Catalog>(DefinitionKind kind, Catalog Ruleset::*) {
    found = std::is_same_v<Catalog, DefinitionCatalog<Definition>> ? kind : found;
  });
  return found;
}

/// The id of a definition of any kind. A default one is null, and tests false.
struct DefinitionRef {
  DefinitionRef() = default;
  DefinitionRef(DefinitionKind of_kind, int number) : kind(of_kind), id(number) {}
  template <class Definition>
  DefinitionRef(Id<Definition> typed) : kind(definition_kind_of<Definition>()), id(typed.value()) {}

  explicit operator bool() const { return id >= 0; }
  friend auto operator<=>(const DefinitionRef&, const DefinitionRef&) = default;

  DefinitionKind kind = DefinitionKind::tech;
  int id = -1;
};

/// Calls `visit(definition, id)` with both in their own types.
void visit_definition(const Ruleset& rules, DefinitionRef thing, auto&& visit) {
  for_each_catalog([&]<class Catalog>(DefinitionKind kind, Catalog Ruleset::*member) {
    if (const typename Catalog::IdType id(thing.id); kind == thing.kind) {
      visit((rules.*member)[id], id);
    }
  });
}

const NamedDefinition& definition_of(const Ruleset& rules, DefinitionRef thing);
/// All of one kind, in order. The tech "None" is left out.
std::vector<DefinitionRef> all_of_kind(const Ruleset& rules, DefinitionKind kind);
/// The definition that the requirement names. Null if it names a flag, a term or a number.
DefinitionRef definition_named_by(const Requirement& requirement);
/// The same for an outcome's value.
DefinitionRef definition_named_by(const Outcome& outcome);

}  // namespace civrules
