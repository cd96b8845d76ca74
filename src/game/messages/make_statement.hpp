#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "game/game.hpp"
#include "messages/obstacles.hpp"
#include "messages/statement.hpp"

// Makes a statement from a row of src/messages and the values of its parts.

namespace civrules::game {

/// A parameter whose type the row decides, so that the argument may convert to it.
template <class Part>
using PartArgument = const std::type_identity_t<Part>&;

/// The obstacle as a phrase.
Statement statement(Obstacle obstacle);

// The value of a part, from each type that a row can give it.
inline StatementPart::Value part_value(std::int64_t number) {
  return number;
}
StatementPart::Value part_value(std::string_view text);
StatementPart::Value part_value(const NamedDefinition& definition);
inline StatementPart::Value part_value(const DefinitionMention& mention) {
  return mention;
}
StatementPart::Value part_value(const Statement& phrase);
StatementPart::Value part_value(Obstacle obstacle);
StatementPart::Value part_value(const Game& game, PlayerId player);
StatementPart::Value part_value(const Game& game, CityId city);
StatementPart::Value part_value(const Game& game, UnitId unit);
StatementPart::Value part_value(const Game& game, UnitTypeId type);
StatementPart::Value part_value(const Game& game, BuildingId building);
StatementPart::Value part_value(const Game& game, BuildItem item);
StatementPart::Value part_value(const Game& game, TechId tech);

template <class Part>
StatementPart::Value part_value(const Game& /*game*/, const Part& part) {
  return part_value(part);
}

template <class Element>
StatementPart::Value part_value(const Game& game, const std::vector<Element>& elements) {
  StatementPart::List list;
  for (const Element& element : elements) {
    list.push_back({"", part_value(game, element)});
  }
  return list;
}

/// Pairs the values with the row's names for them.
template <class... Parts>
Statement statement_of_values(const StatementKind<Parts...>& kind, auto... values) {
  std::vector<StatementPart> parts;
  parts.reserve(sizeof...(values));
  (parts.push_back({std::string(kind.part_names[parts.size()]), std::move(values)}), ...);
  return make_statement(kind.name, kind.english, std::move(parts));
}

/// Every player, city and unit among the parts must exist.
template <class... Parts>
Statement statement([[maybe_unused]] const Game& game, const StatementKind<Parts...>& kind,
                    PartArgument<Parts>... parts) {
  return statement_of_values(kind, part_value(game, parts)...);
}

/// For a row whose parts are not ids, and so need no game.
template <class... Parts>
Statement statement(const StatementKind<Parts...>& kind, PartArgument<Parts>... parts) {
  return statement_of_values(kind, part_value(parts)...);
}

}  // namespace civrules::game
