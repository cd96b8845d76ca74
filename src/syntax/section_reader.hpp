#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/utf8.hpp"
#include "syntax/section_builder.hpp"
#include "syntax/section_values.hpp"

namespace civrules::syntax {

inline constexpr const char* forms_of_values =
    "a value is a decimal number, TRUE, FALSE or a \"string\"";
inline constexpr const char* unreadable_value = "cannot read this value";
inline constexpr const char* unreadable_line =
    "expected a [section] or a line such as name = value";

/// Receives what the line grammar matches, and keeps the state that lasts from one line to the
/// next: the open files, and the unfinished list or table. An `*include` may come in the middle of
/// either.
class SectionReader {
 public:
  SectionReader(SourceText source, const SectionFileOptions& options, Report& report);

  /// What is left of the innermost open file. Empty when there is no more to read.
  std::string_view next_input();
  /// Called when the grammar has parsed a line, which ends at `position`.
  void end_line(const char* position);
  /// Called when a line has a syntax error. Reports it, and skips the rest of the line.
  void recover(std::string_view where, const std::string& message, const std::string& hint);
  SectionFile finish();

  bool between_entries() const { return state_ == LineContext::between_entries; }
  bool is_recovering() const { return recovering_; }
  bool after_equals() const { return state_ == LineContext::after_equals; }
  bool in_list() const { return state_ == LineContext::in_list; }
  bool between_rows() const { return state_ == LineContext::in_table && values_.empty(); }

  // The grammar calls these with what it has matched.
  void include(std::string_view quoted_path);
  void header(std::string_view indented_brackets);
  void key(std::string_view name);
  void junk_after_key(std::string_view junk);
  void equals(std::string_view sign);
  void open_table(std::string_view brace);
  void close_table();
  void string(std::string_view literal);
  void file_string(std::string_view literal);
  void unclosed_translation(std::string_view where);
  void number(std::string_view literal);
  void word(std::string_view literal);
  void trailing_comma(std::string_view comma);
  void end_list();
  /// Something that is neither a comma nor the end of the line follows a value.
  void stray_text(std::string_view rest_of_line);
  /// Called at a header, a new entry or the end of the input. Reports a list or table that is
  /// unfinished.
  void close_open_entry();

 private:
  enum class LineContext : std::uint8_t {
    between_entries,
    after_equals,
    in_list,
    table_head,
    in_table
  };

  struct OpenFile {
    SourceText source;
    std::size_t position = 0;
    bool is_utf8 = true;
    bool has_returns = true;
  };

  void push_file(SourceText source);
  void advance(const char* position);
  void note_unended_line(const OpenFile& file);
  std::optional<SourceText> open(Token path);
  Span span_of(std::string_view part) const;
  Diagnostic& error(Span span, std::string message);
  void abandon_line(const char* position);
  void add_value(std::string_view literal, EntryValue::Kind kind, std::int32_t number = 0);
  void add_string(std::string_view literal, std::string_view inside, StringQuoting quoting);
  void drop(std::string_view literal, std::string_view reason);
  void take_columns();

  const SectionFileOptions& options_;
  DiagnosticLimiter diagnostics_;
  SectionBuilder builder_;
  std::vector<OpenFile> files_;
  /// A file to read as soon as the line with its `*include` has been parsed.
  std::optional<SourceText> included_;
  std::size_t included_bytes_ = 0;
  bool stopped_ = false;
  /// Whether abandon_line() has set the position already, so that end_line() must leave it.
  bool abandoned_ = false;

  LineContext state_ = LineContext::between_entries;
  /// After an error, lines that make no sense are passed over until an entry or a header starts.
  bool recovering_ = false;
  Token key_;
  /// The `=` or comma that awaits a value.
  Token last_separator_;
  Span open_brace_;
  std::vector<EntryValue> values_;
  std::string decoded_;
};

}  // namespace civrules::syntax
