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

/// The order of a sorted record. Lengths come first, which is quick and puts `k,9` before `k,10`.
struct KeyOrder {
  bool operator()(std::string_view a, std::string_view b) const {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }
};

/// Passes on the faults of one file, up to a number beyond which nobody would read them.
class FaultBudget {
 public:
  explicit FaultBudget(Report& report) : report_(report) {}

  Diagnostic& error(Code code, Span span, std::string message);
  Diagnostic& warning(Code code, Span span, std::string message);
  /// Whether there have been too many errors to go on.
  bool is_spent() const { return errors_ >= budget; }

  static constexpr int budget = 200;

 private:
  Report& report_;
  int errors_ = 0;
  int warnings_ = 0;
  Diagnostic unheard_;
};

/// Text that Freeciv drops or misreads, and then goes on. It is an error in a strict section.
struct Misreading {
  Code code;
  Span span;
  std::string warning;
  /// What to say in a strict section, if that differs.
  std::string error;
  std::string advice;
};

/// Gathers sections, entries and rows into a SectionFile, by Freeciv's rules for names.
class SectionBuilder {
 public:
  SectionBuilder(const ReadOptions& options, FaultBudget& faults);

  /// A repeated name goes on with the earlier section.
  void open_section(Token name, Span header);
  /// Whatever follows is dropped, up to the next section.
  void leave_section();
  /// Empty outside a section.
  std::string_view section_name() const;
  void mark_damaged();
  void add_liberty(Liberty::Kind kind, Span span);
  /// It is reported by `finish`, since only a whole section shows whether it is strict.
  void add_misreading(Misreading misreading);

  void add_entry(Token key, std::span<const Value> values);
  void open_table(Token name, std::span<const Value> columns);
  void add_row(std::span<const Value> values);
  std::string_view keep(std::string_view text);

  SectionFile finish();

 private:
  struct Draft {
    Section section;
    std::vector<Entry> entries;
    /// Where the section was last opened, if that was not the first time.
    Span reopened;
    bool is_strict = false;
  };

  bool accepts(Token key);
  void settle(Draft& draft);
  void drop_repeats(const Draft& draft, std::vector<Entry>& entries);
  void report_repeat(const Draft& draft, Token first, Token second);
  void join_flat_vectors(std::vector<Entry>& entries);
  void join_flat_rows(Draft& draft);
  void merge_tables(Draft& draft);
  Token in_lower_case(Token name);
  void fold_keys(Draft& draft);
  void fold_keys(Table& table);
  void report_misreadings();

  const ReadOptions& options_;
  FaultBudget& faults_;
  SectionFile file_;
  std::vector<Draft> drafts_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  Draft* current_ = nullptr;
  /// Each with the position of its section, or -1.
  std::vector<std::pair<std::ptrdiff_t, Misreading>> misreadings_;
  bool seen_header_ = false;
  /// Of the open table. Empty if its rows are to be dropped.
  std::vector<Token> columns_;
  /// A column that repeats another's name is a fault once a row fills both.
  std::size_t twin_column_ = 0;
  std::vector<Entry> cells_;
};

}  // namespace civrules::syntax
