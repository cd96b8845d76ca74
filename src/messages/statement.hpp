#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/context.hpp"

// What a game says to its players, as values. Each kind of statement is one row of news.hpp,
// refusals.hpp, phrases.hpp or obstacles.hpp, and those rows hold all of its English.

namespace civrules {

/// A player, city or unit, with the name that it had when the statement was made.
template <class IdType>
struct Mention {
  IdType id;
  std::string name;

  static void fields(auto& self, auto& visit) {
    visit("id", self.id);
    visit("name", self.name);
  }
};

/// Something that the ruleset defines, such as a tech or a building.
struct DefinitionMention {
  std::string rule_name;
  /// The name that players see.
  std::string name;

  static void fields(auto& self, auto& visit) {
    visit("rule_name", self.rule_name);
    visit("name", self.name);
  }
};

struct StatementPart;

/// A piece of news, a refusal, or a phrase within one of those.
struct Statement {
  /// The name of its row, such as "city_grew".
  std::string kind;
  std::vector<StatementPart> parts;
  /// The statement in English. It may hold text from rules files and players, uncleaned.
  std::string text;

  bool is(const auto& row) const { return kind == row.name; }

  static void fields(auto& self, auto& visit) {
    visit("kind", self.kind);
    visit("parts", self.parts);
    visit("text", self.text);
  }
};

/// One of the values that a statement is about, such as the city that has grown.
struct StatementPart {
  using List = std::vector<StatementPart>;
  /// Saved games store the index of the alternative, so add new ones at the end.
  using Value = std::variant<std::int64_t, std::string, Mention<PlayerId>, Mention<CityId>,
                             Mention<UnitId>, DefinitionMention, Statement, List>;

  /// Empty for an element of a list.
  std::string name;
  Value value;

  static void fields(auto& self, auto& visit) {
    visit("name", self.name);
    visit("value", self.value);
  }
};

/// Makes a statement, and puts it into English: each `{name}` of `english` becomes that part.
Statement make_statement(std::string_view kind, std::string_view english,
                         std::vector<StatementPart> parts);

/// A row that describes one kind of statement. `Parts` are the types in which the code gives the
/// parts. A row whose English names a part that it lacks does not compile.
template <class... Parts>
struct StatementKind {
  using PartNames = std::array<std::string_view, sizeof...(Parts)>;

  constexpr StatementKind(std::string_view kind, PartNames parts, std::string_view text)
      : name(kind), part_names(parts), english(text) {
    for (const std::string_view part : parts) {
      if (part.empty()) {
        throw std::logic_error("a part has no name");
      }
    }
    for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at)) {
      ++at;
      if (!has_part(text.substr(at, text.find('}', at) - at))) {
        throw std::logic_error("the English names a part that the row lacks");
      }
    }
  }

  /// Clients and saved games know the kind and its parts by these names, so keep them.
  std::string_view name;
  PartNames part_names;
  std::string_view english;

 private:
  constexpr bool has_part(std::string_view wanted) const {
    bool found = false;
    for (const std::string_view part : part_names) {
      found = found || part == wanted;
    }
    return found;
  }
};

}  // namespace civrules
