#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "author/lsp/positions.hpp"

// Reads a section file while it is being typed. Unlike the parser it reports nothing, and keeps
// what is half written.

namespace civrules::author::lsp {

/// A name, a number or a string. A string's range and text leave out its quotes.
struct TypedWord {
  TextRange range;
  std::string_view text;
  bool is_string = false;
  /// Whether a string has its closing quote.
  bool is_closed = true;
};

/// `key = values`, or `key = { rows }`, of which the first names the columns.
struct TypedEntry {
  TypedWord key;
  std::vector<TypedWord> values;
  std::vector<std::vector<TypedWord>> rows;

  /// Empty if the row lacks that column.
  std::string_view cell(std::size_t row, std::string_view column) const;
};

struct TypedSection {
  /// Without the brackets.
  TypedWord name;
  /// From the header to the last entry.
  TextRange range;
  std::vector<TypedEntry> entries;

  /// The first value of a key. Empty if there is none.
  std::string_view value(std::string_view key) const;
};

/// What the cursor is in, or would begin if something were typed.
struct SectionCursor {
  enum class Place : std::uint8_t { nothing, header, key, value, column, cell };

  Place place = Place::nothing;
  TypedWord word;
  TypedSection section;
  /// Positions in `section.entries`, and in the rows of that entry.
  std::size_t entry = 0;
  std::size_t row = 0;
  /// The key of a value, or the column of a cell.
  std::string_view key;

  const TypedEntry& own_entry() const { return section.entries[entry]; }
};

std::vector<TypedSection> typed_sections(std::string_view text);
SectionCursor section_cursor(std::string_view text, std::size_t offset);

}  // namespace civrules::author::lsp
