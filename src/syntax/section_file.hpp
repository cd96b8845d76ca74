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
#include "syntax/source_text.hpp"

// The format of Freeciv's rulesets and saves. All views point into the source texts or into the
// SectionFile, and live as long as both do.

namespace civrules::syntax {

/// One number, boolean or string of an entry.
struct EntryValue {
  /// A `dropped` value is one that Freeciv ignores, such as a bare word. It still takes up its
  /// position in a list or a row.
  enum class Kind : std::uint8_t { integer, real, boolean, string, dropped };

  /// A string with its escapes decoded, or any other value as written.
  std::string_view text;
  /// Where the value is written, including any quotes.
  Span span;
  /// The value of an integer, or 0 or 1 for a boolean.
  std::int32_t number = 0;
  Kind kind = Kind::dropped;
  /// Set when the loader uses the value, so that unused ones can be reported.
  mutable bool read = false;

  bool is_string() const { return kind == Kind::string; }
  Token token() const { return {text, span}; }
};

/// `key = a, b, c`, or one cell of a table. The last cell of an overlong row has several values.
struct SectionEntry {
  /// For a cell, the key is the column's name in the table's head.
  Token key;
  /// There is always at least one value.
  std::span<const EntryValue> values;

  const EntryValue& value() const { return values.front(); }
};

/// The entries of a section or of one row of a table, in no particular order.
struct EntrySet {
  std::span<const SectionEntry> entries;
  /// Where the section's header or the row is written.
  Span span;
  /// Whether entries may be missing because of a syntax error.
  bool damaged = false;
  /// Whether the entries are in KeyOrder, which allows a binary search.
  bool sorted = false;

  /// The entry with this key, or null. Marks its first value as read.
  const SectionEntry* find(std::string_view key) const;
  /// As find(), but marks nothing as read.
  const SectionEntry* peek(std::string_view key) const;

  /// Each gives nothing if the key is absent or its value is of another kind.
  std::optional<int> integer(std::string_view key) const;
  std::optional<bool> boolean(std::string_view key) const;
  std::optional<std::string_view> string(std::string_view key) const;
  /// All the values of an entry, which are marked as read. Empty if the key is absent.
  std::span<const EntryValue> values(std::string_view key) const;
};

/// Rows with named columns. They are written between braces, or as entries such as `reqs0.type`, or
/// both.
struct SectionTable {
  Token name;
  std::vector<EntrySet> rows;
  /// The names in the table's first line. Empty if it is not written between braces.
  std::span<const Token> columns;
  mutable bool read = false;
};

/// A `[name]` header with the entries and tables that follow it.
struct Section : EntrySet {
  std::string_view name;
  std::vector<SectionTable> tables;
  /// Set when the loader uses the section, so that unused ones can be reported.
  mutable bool read = false;

  /// The table of this name, or null. Marks it as read.
  const SectionTable* table(std::string_view table_name) const;
  /// The rows of a table. Empty if there is no such table.
  std::span<const EntrySet> rows(std::string_view table_name) const;
};

/// A use of syntax that we accept and Freeciv's parser does not.
struct SyntaxExtension {
  enum class Kind : std::uint8_t { byte_order_mark, indented_header, unended_line };

  Kind kind;
  Span span;
  /// The section that it is part of, if any.
  std::string_view section;
};

/// Which program's parser to imitate, where they differ.
enum class SyntaxVariant : std::uint8_t {
  freeciv,
  /// Up to 2.2, single quotes make a string.
  early_freeciv,
  freeciv21
};

/// How a section file is parsed, and how the files that it includes are opened.
struct SectionFileOptions {
  SyntaxVariant syntax_variant = SyntaxVariant::freeciv;
  /// Finds the file of an `*include` or a `*path*` string, or else reports why it cannot. The same
  /// file must get the same id each time. Without this, both forms are errors.
  std::function<std::optional<SourceText>(Token path)> open;
  /// If not empty, reading stops at the end of the section of this name.
  std::string_view stop_after;
  /// Tells whether a section is parsed strictly: its keys may have any letter case, and what
  /// Freeciv would drop or misread in it is an error. A null section stands for text outside any
  /// section.
  std::function<bool(const Section*)> is_strict;
  /// If set, gives the name under which a section is kept.
  std::function<std::string(std::string_view name)> canonical_section_name;
};

class Arena;

/// A parsed ruleset file or saved game, with all that it includes.
struct SectionFile {
  /// The sections, in order of first appearance.
  std::vector<Section> sections;
  std::vector<SyntaxExtension> extensions;
  SyntaxVariant syntax_variant = SyntaxVariant::freeciv;
  std::shared_ptr<Arena> arena;

  /// The section of this name, or null. Marks it as read. The search is linear.
  const Section* find(std::string_view name) const;
};

/// Parses a file. Reports every syntax error, and gives all that could be read around them.
SectionFile read_section_file(SourceText source, const SectionFileOptions& options, Report& report);

/// A string value in the form that the parsers of conditions and formulas take.
LocatedString text_of(const EntryValue& value, const SourceFiles& sources,
                      SyntaxVariant syntax_variant);

}  // namespace civrules::syntax
