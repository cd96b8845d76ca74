#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "syntax/arena.hpp"
#include "syntax/section_file.hpp"

namespace civrules::syntax {

/// The order of keys in a sorted record. Lengths are compared first, which is quick and puts `k,9`
/// before `k,10`.
struct KeyOrder {
  bool operator()(std::string_view a, std::string_view b) const {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }
};

/// Passes one file's diagnostics on to a report, up to a limit beyond which nobody would read them.
class DiagnosticLimiter {
 public:
  explicit DiagnosticLimiter(Report& report) : report_(report) {}

  Diagnostic& error(DiagnosticCode code, Span span, std::string message);
  Diagnostic& warning(DiagnosticCode code, Span span, std::string message);
  /// Whether there have been too many errors to go on.
  bool has_given_up() const { return errors_ >= limit; }

  static constexpr int limit = 200;

 private:
  Report& report_;
  int errors_ = 0;
  int warnings_ = 0;
  Diagnostic discarded_;
};

/// A diagnostic about text that Freeciv drops or misreads without stopping. It is an error in a
/// strict section and a warning elsewhere, so it waits until the section is complete.
struct DeferredDiagnostic {
  DiagnosticCode code;
  Span span;
  std::string warning;
  /// The message for a strict section. If it is empty, `warning` serves there too.
  std::string error;
  std::string advice;
};

/// Gathers sections, entries and rows into a SectionFile, by Freeciv's rules for names.
class SectionBuilder {
 public:
  SectionBuilder(const SectionFileOptions& options, DiagnosticLimiter& diagnostics);

  /// Starts a section, or continues an earlier one of the same name.
  void open_section(Token name, Span header);
  /// Ends the current section. What follows is dropped, up to the next one.
  void leave_section();
  /// The current section's name. Empty outside a section.
  std::string_view section_name() const;
  void mark_damaged();
  void add_extension(SyntaxExtension::Kind kind, Span span);
  /// Keeps the diagnostic for finish(), since only a whole section shows whether it is strict.
  void defer_diagnostic(DeferredDiagnostic diagnostic);

  void add_entry(Token key, std::span<const EntryValue> values);
  void open_table(Token name, std::span<const EntryValue> columns);
  void add_row(std::span<const EntryValue> values);
  /// Copies the text into the file's arena.
  std::string_view keep(std::string_view text);

  SectionFile finish();

 private:
  struct PendingSection {
    Section section;
    std::vector<SectionEntry> entries;
    /// Where the section was last opened, if that was not the first time.
    Span reopened;
    bool is_strict = false;
  };

  bool accepts(Token key);
  void finish_section(PendingSection& pending);
  void drop_repeats(const PendingSection& pending, std::vector<SectionEntry>& entries);
  void report_repeat(const PendingSection& pending, Token first, Token second);
  void join_flat_vectors(std::vector<SectionEntry>& entries);
  void join_flat_rows(PendingSection& pending);
  void merge_tables(PendingSection& pending);
  Token in_lower_case(Token name);
  void lower_keys(PendingSection& pending);
  void lower_keys(SectionTable& table);
  void report_deferred();

  const SectionFileOptions& options_;
  DiagnosticLimiter& diagnostics_;
  SectionFile file_;
  std::vector<PendingSection> pending_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  PendingSection* current_ = nullptr;
  /// Each diagnostic comes with the index of its section in `pending_`, or -1 outside any.
  std::vector<std::pair<std::ptrdiff_t, DeferredDiagnostic>> deferred_;
  bool seen_header_ = false;
  /// The columns of the open table. Empty if its rows are to be dropped.
  std::vector<Token> columns_;
  /// The index of the first column that repeats another's name. That is an error once a row fills
  /// both.
  std::size_t repeated_column_ = 0;
  /// A buffer that is reused for each row.
  std::vector<SectionEntry> cells_;
};

}  // namespace civrules::syntax
