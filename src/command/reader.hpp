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

/// In files a name is one word, in full. At the console it may be cut short, and needs no quotes.
enum class Spelling : bool { exact, casual };

/// Takes the words of one line in turn. Whatever is not as asked throws a Fault, so that a grammar
/// reads as a list of what it expects; catch_fault() turns that back into a Result.
class Reader {
 public:
  using Names = std::span<const std::string_view>;

  explicit Reader(std::vector<Word> words, Spelling spelling = Spelling::exact);

  bool at_end() const { return next_ == words_.size(); }
  std::size_t words_left() const { return words_.size() - next_; }
  /// Empty at the end.
  std::string_view peek() const;
  bool is_at_quote() const { return !at_end() && words_[next_].quoted; }
  bool is_casual() const { return spelling_ == Spelling::casual; }
  /// Refuses any further word.
  void finish();

  // In these, `noun` says what is wanted: "tech", "number of turns".

  std::string word(std::string_view noun);
  /// One word; or, if casual, all that are left.
  std::string phrase(std::string_view noun);
  std::int64_t big_number(std::string_view noun, std::int64_t min, std::int64_t max);
  int number(std::string_view noun, int min, int max);
  /// `X,Y`.
  TileId tile(const Grid& grid);
  bool is_at_tile() const;

  /// The position of the next name among `names`, ignoring case.
  std::size_t name(std::string_view noun, Names names);
  /// The same, but takes nothing and gives nothing unless one is there in full.
  std::optional<std::size_t> accept(Names names);
  /// A word in quotes is never a keyword.
  bool accept_keyword(std::string_view keyword) {
    return !is_at_quote() && accept(Names(&keyword, 1)).has_value();
  }

  template <class Definition>
  Id<Definition> name(std::string_view noun, const Catalog<Definition>& catalog) {
    return Id<Definition>(name(noun, catalog.names()));
  }
  template <NamedEnum Enum>
  Enum term(std::string_view noun) {
    return static_cast<Enum>(name(noun, names_of<Enum>));
  }

  /// Blames the word that was taken last.
  [[noreturn]] void refuse(std::string message, std::string hint = {}) const;

  /// The names that were asked for where the line ended: what could be typed next.
  const std::vector<std::string>& offers() const { return offers_; }
  void offer(Names names);

 private:
  /// Blames the next word, or the end of the line.
  [[noreturn]] void refuse_next(std::string message, std::string hint = {}) const;
  /// How many of the next words could be parts of one name.
  std::size_t longest_run() const;
  std::string joined(std::size_t count) const;
  std::optional<std::size_t> accept_beginning(std::string_view noun, Names names);

  std::vector<Word> words_;
  std::size_t next_ = 0;
  Spelling spelling_;
  std::vector<std::string> offers_;
};

template <class Read>
auto catch_fault(Read&& read) -> Result<decltype(read()), Fault> {
  try {
    return read();
  } catch (Fault& fault) {
    return std::move(fault);
  }
}

/// `X,Y`.
std::string tile_text(const Grid& grid, TileId tile);
/// `WxH`, if both are positive and within the limit on tiles.
std::optional<Position> parse_map_size(std::string_view text);

}  // namespace civrules::command
