#include "store/definition_names.hpp"

#include <type_traits>

#include <fmt/core.h>

#include "rules/wording.hpp"

namespace civrules::store {

template <class IdType>
void DefinitionNames::add(IdType id, std::string name) {
  auto& kind = std::get<NameTable<IdType>>(tables_);
  // A second definition of the same name is stored as "name'", a third as "name''".
  while (!kind.ids.try_emplace(name, id).second) {
    name += '\'';
  }
  kind.names.add(std::move(name));
}

DefinitionNames::DefinitionNames(const Ruleset& rules) {
  const auto add_catalog = [this](const auto& catalog) {
    for (const auto id : catalog.ids()) {
      add(id, catalog[id].name);
    }
    // A game may have been saved when one of these was the rule name.
    for (const auto id : catalog.ids()) {
      for (const std::string& alias : catalog[id].aliases) {
        std::get<NameTable<std::remove_const_t<decltype(id)>>>(tables_).ids.try_emplace(alias, id);
      }
    }
  };
  std::apply([&](const auto&... catalogs) { (add_catalog(catalogs), ...); },
             game::catalogs_in_state(rules));
  for (const CityTraitId id : rules.traits.ids()) {
    add(id, fmt::format("{}:{}", name_of(rules.traits[id].kind), rules.traits[id].name));
  }
  for (const EventEffectId id : rules.event_effects.ids()) {
    add(id, qualified_name(rules, rules.event_effects[id]));
  }
  for (const OutcomeId id : rules.outcomes.ids()) {
    add(id, qualified_name(rules, rules.outcomes[id]));
  }
  for (const ChoiceOptionId id : rules.options.ids()) {
    add(id, qualified_name(rules, rules.options[id]));
  }
}

}  // namespace civrules::store
