#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "command/words.hpp"
#include "engine/map/grid.hpp"
#include "rules/catalog.hpp"
#include "rules/enum_names.hpp"

namespace civrules::command {

/// How names must be written. `exact`, for files: one word, in full. `casual`, for the console: a
/// name may be abbreviated, and needs no quotes around its spaces.
enum class NameSpelling : bool { exact, casual };

template <class Definition>
std::vector<const NamedDefinition*> definitions_of(const DefinitionCatalog<Definition>& catalog) {
  std::vector<const NamedDefinition*> definitions;
  for (const NamedDefinition& definition : catalog) {
    definitions.push_back(&definition);
  }
  return definitions;
}

struct AcceptedName {
  ByteRange where;
  std::string_view name;
};

/// Consumes the words of one line in order. A word that is not what was asked for throws a
/// CommandParseError, so a parser needs no error checks; catch_parse_error() turns that into a
/// Result.
class WordReader {
 public:
  using Names = std::span<const std::string_view>;
  using Definitions = std::span<const NamedDefinition* const>;

  explicit WordReader(std::vector<CommandWord> words, NameSpelling spelling = NameSpelling::exact);

  bool at_end() const { return next_ == words_.size(); }
  std::size_t words_left() const { return words_.size() - next_; }
  /// Empty at the end.
  std::string_view peek() const;
  bool is_at_quote() const { return !at_end() && words_[next_].quoted; }
  bool is_casual() const { return spelling_ == NameSpelling::casual; }
  /// Throws if any word is left.
  void finish();

  // `noun` names what is wanted in error messages, such as "tech" or "number of turns".

  std::string word(std::string_view noun);
  /// One word; or, if casual, all that are left.
  std::string phrase(std::string_view noun);
  std::int64_t big_number(std::string_view noun, std::int64_t min, std::int64_t max);
  int number(std::string_view noun, int min, int max);
  /// `X,Y`.
  TileId tile(const MapGrid& grid);
  bool is_at_tile() const;

  /// Reads a name, ignoring case, and returns its index in `names`.
  std::size_t name(std::string_view noun, Names names);
  /// Like name(), but only a full name matches. Otherwise it consumes and returns nothing.
  std::optional<std::size_t> accept(Names names);
  /// Like accept(), for a definition's rule name or one of its aliases. Aliases are not offered.
  std::optional<std::size_t> accept_definition(Definitions definitions);
  /// A word in quotes is never a keyword.
  bool accept_keyword(std::string_view keyword) {
    return !is_at_quote() && accept(Names(&keyword, 1)).has_value();
  }

  template <class Definition>
  Id<Definition> name(std::string_view noun, const DefinitionCatalog<Definition>& catalog) {
    const auto found = accept_definition(definitions_of(catalog));
    return Id<Definition>(found ? *found : name(noun, catalog.names()));
  }
  template <NamedEnum Enum>
  Enum term(std::string_view noun) {
    return static_cast<Enum>(name(noun, names_of<Enum>));
  }

  /// Throws a CommandParseError that points at the last word consumed.
  [[noreturn]] void refuse(std::string message, std::string hint = {}) const;

  /// The candidates for tab completion: the names that were asked for at the end of the line.
  const std::vector<std::string>& offers() const { return offers_; }
  /// The words that were taken as names. Each name is a view of the candidate that it matched.
  const std::vector<AcceptedName>& accepted() const { return accepted_; }
  /// Adds the names to offers(), if the reader is at the end of the line.
  void offer(Names names);

 private:
  /// Throws a CommandParseError that points at the next word, or at the end of the line.
  [[noreturn]] void refuse_next(std::string message, std::string hint = {}) const;
  /// How many of the next words could be parts of one name.
  std::size_t longest_run() const;
  std::string joined(std::size_t count) const;
  std::optional<std::size_t> accept_prefix(std::string_view noun, Names names);

  std::vector<CommandWord> words_;
  std::size_t next_ = 0;
  NameSpelling spelling_;
  std::vector<std::string> offers_;
  std::vector<AcceptedName> accepted_;
};

/// Calls `read`, and returns its result or the CommandParseError that it throws.
template <class Read>
auto catch_parse_error(Read&& read) -> Result<decltype(read()), CommandParseError> {
  try {
    return read();
  } catch (CommandParseError& error) {
    return std::move(error);
  }
}

/// The names that begin with `start`; or else those with a later word that does, so that "republic"
/// finds The Republic.
std::vector<std::string_view> names_begun_by(std::string_view start, WordReader::Names names);

/// `X,Y`.
std::string tile_text(const MapGrid& grid, TileId tile);
/// Parses `WxH`. Nothing unless both are positive and the map is within the limit on tiles.
std::optional<MapPosition> parse_map_size(std::string_view text);

}  // namespace civrules::command
