#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "syntax/text.hpp"

// The format of Freeciv's rulesets and saves. All views point into the source texts or into the
// SectionFile, and live as long as both do.

namespace civrules::syntax {

struct Value {
  /// Freeciv makes no entry of a `dropped` value, such as a bare word, but it takes its place.
  enum class Kind : std::uint8_t { integer, real, boolean, string, dropped };

  /// A string decoded; anything else as written.
  std::string_view text;
  /// With its quotes.
  Span span;
  /// Of an integer or a boolean.
  std::int32_t number = 0;
  Kind kind = Kind::dropped;
  /// Set by whoever takes the value, so that the others can be reported.
  mutable bool read = false;

  bool is_string() const { return kind == Kind::string; }
  Token token() const { return {text, span}; }
};

/// `key = a, b, c`, or one cell of a table. The last cell of an overlong row has several values.
struct Entry {
  /// Of a cell, the column's name where it stands in the table's head.
  Token key;
  /// Never empty.
  std::span<const Value> values;

  const Value& value() const { return values.front(); }
};

/// The entries of a section or of one row of a table, in no particular order.
struct Record {
  std::span<const Entry> entries;
  /// The section's header, or the row.
  Span span;
  /// Whether a syntax error may have cost it entries.
  bool damaged = false;
  bool sorted = false;

  /// Marks the entry's first value as read.
  const Entry* find(std::string_view key) const;
  /// Marks nothing.
  const Entry* peek(std::string_view key) const;

  /// Each gives nothing if the key is absent or its value is of another kind.
  std::optional<int> integer(std::string_view key) const;
  std::optional<bool> boolean(std::string_view key) const;
  std::optional<std::string_view> string(std::string_view key) const;
  /// All of a vector, marked as read. Empty if the key is absent.
  std::span<const Value> values(std::string_view key) const;
};

/// Written between braces, or as entries such as `reqs0.type`, or both.
struct Table {
  Token name;
  std::vector<Record> rows;
  /// Its head, if it has one.
  std::span<const Token> columns;
  mutable bool read = false;
};

struct Section : Record {
  std::string_view name;
  std::vector<Table> tables;
  /// Set by whoever takes the section.
  mutable bool read = false;

  /// Marks the table as read.
  const Table* table(std::string_view table_name) const;
  /// Empty if there is no such table.
  std::span<const Record> rows(std::string_view table_name) const;
};

/// Something that we read and the reader of Freeciv does not.
struct Liberty {
  enum class Kind : std::uint8_t { byte_order_mark, indented_header, unended_line };

  Kind kind;
  Span span;
  /// The section that it is part of, if any.
  std::string_view section;
};

/// Whose reader to follow where they differ.
enum class Flavour : std::uint8_t {
  freeciv,
  /// Up to 2.2, single quotes make a string.
  early_freeciv,
  freeciv21
};

struct ReadOptions {
  Flavour flavour = Flavour::freeciv;
  /// Finds the file of an `*include` or a `*path*` string, or else reports why it cannot. The same
  /// file must get the same id each time. Without this, both forms are errors.
  std::function<std::optional<SourceText>(Token path)> open;
  /// If not empty, reading stops at the end of the section of this name.
  std::string_view stop_after;
  /// Whether a section is free of Freeciv's habits: its keys may have any letter case, and what
  /// Freeciv would drop or misread in it is an error. Null stands for text outside any section.
  std::function<bool(const Section*)> is_strict;
  /// If set, gives the name under which a section is kept.
  std::function<std::string(std::string_view name)> respell_section;
};

class Arena;

struct SectionFile {
  /// In order of first appearance.
  std::vector<Section> sections;
  std::vector<Liberty> liberties;
  Flavour flavour = Flavour::freeciv;
  std::shared_ptr<Arena> arena;

  /// Marks the section as read. Takes time in proportion to the number of sections.
  const Section* find(std::string_view name) const;
};

/// Reports every fault, and gives all that could be read around them.
SectionFile read_section_file(SourceText source, const ReadOptions& options, Report& report);

/// A string value in the form that the parsers of conditions and formulas take.
Text text_of(const Value& value, const Sources& sources, Flavour flavour);

}  // namespace civrules::syntax
