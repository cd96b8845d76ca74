#include "syntax/section_builder.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"

namespace civrules::syntax {
namespace {

constexpr std::string_view name_rule = "a name may hold only letters, digits and _ . , - [ ]";

bool is_valid_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '.' || c == ',' || c == '-' || c == '[' || c == ']';
  });
}

bool has_capitals(std::string_view name) {
  return std::ranges::any_of(name, [](char c) { return c >= 'A' && c <= 'Z'; });
}

std::string_view key_of(const SectionEntry& entry) {
  return entry.key.text;
}

/// Keeps entries of one key in the order written.
void sort_by_key(std::vector<SectionEntry>& entries) {
  std::ranges::stable_sort(entries, KeyOrder(), key_of);
}

struct NumberedName {
  std::string_view stem;
  std::size_t number;
};

/// Splits "reqs12" into "reqs" and 12.
std::optional<NumberedName> split_number(std::string_view name) {
  const std::size_t start = name.find_last_not_of("0123456789") + 1;
  const auto number = parse_integer(name.substr(start));
  if (start == 0 || !number) {
    return std::nullopt;
  }
  return NumberedName{name.substr(0, start), static_cast<std::size_t>(*number)};
}

/// The table's name and the row's number in a key such as `reqs0.type`.
std::optional<NumberedName> flat_row_of(const SectionEntry& entry) {
  const std::size_t dot = entry.key.text.find('.');
  return dot == std::string_view::npos ? std::nullopt : split_number(entry.key.text.substr(0, dot));
}

/// The position of the first name that an earlier one equals, or else the number of names.
std::size_t first_repeat(std::span<const Token> names) {
  constexpr std::size_t few = 8;
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names.size() <= few ? std::ranges::count(names.first(i), names[i].text, &Token::text) > 0
                            : !seen.insert(names[i].text).second) {
      return i;
    }
  }
  return names.size();
}

Span from_to(Span first, Span last) {
  const bool in_line = first.file == last.file && last.offset >= first.offset;
  return in_line ? Span{first.file, first.offset, last.offset + last.length - first.offset} : first;
}

}  // namespace

Diagnostic& DiagnosticLimiter::error(DiagnosticCode code, Span span, std::string message) {
  if (++errors_ == limit) {
    report_.error(code::limit_exceeded, span, "giving up on this file after {} errors", limit);
  }
  return has_given_up() ? discarded_ = {}
                        : report_.add(Severity::error, code, span, std::move(message));
}

Diagnostic& DiagnosticLimiter::warning(DiagnosticCode code, Span span, std::string message) {
  if (warnings_ == limit) {
    return discarded_ = {};
  }
  ++warnings_;
  return report_.add(Severity::warning, code, span, std::move(message));
}

SectionBuilder::SectionBuilder(const SectionFileOptions& options, DiagnosticLimiter& diagnostics)
    : options_(options),
      diagnostics_(diagnostics),
      file_{.syntax_variant = options.syntax_variant, .arena = std::make_shared<Arena>()} {}

void SectionBuilder::open_section(Token name, Span header) {
  leave_section();
  if (!is_valid_name(name.text)) {
    defer_diagnostic({code::dropped_value, header,
                      fmt::format("the section [{}] is ignored because of its name", name.text),
                      fmt::format("a section cannot be named [{}]", name.text),
                      std::string(name_rule)});
    return;
  }
  if (options_.canonical_section_name) {
    name.text = keep(options_.canonical_section_name(name.text));
  }
  const auto [position, is_new] = positions_.emplace(name.text, pending_.size());
  if (is_new) {
    pending_.push_back({.section = {{.span = header}, name.text}});
    pending_.back().entries.reserve(4);
  } else {
    pending_[position->second].reopened = header;
  }
  current_ = &pending_[position->second];
}

void SectionBuilder::leave_section() {
  current_ = nullptr;
  seen_header_ = true;
}

std::string_view SectionBuilder::section_name() const {
  return current_ != nullptr ? current_->section.name : std::string_view();
}

void SectionBuilder::mark_damaged() {
  if (current_ != nullptr) {
    current_->section.damaged = true;
  }
}

void SectionBuilder::add_extension(SyntaxExtension::Kind kind, Span span) {
  file_.extensions.push_back({kind, span, section_name()});
}

void SectionBuilder::defer_diagnostic(DeferredDiagnostic diagnostic) {
  const std::ptrdiff_t section = current_ != nullptr ? current_ - pending_.data() : -1;
  // Past the limit, keep one for each section, which is enough to stop a strict one from loading.
  if (std::ssize(deferred_) < DiagnosticLimiter::limit || deferred_.back().first != section) {
    deferred_.emplace_back(section, std::move(diagnostic));
  }
}

bool SectionBuilder::accepts(Token key) {
  if (!seen_header_) {
    defer_diagnostic({code::dropped_value, key.span,
                      fmt::format("\"{}\" is ignored, as it stands before any [section]", key.text),
                      fmt::format("\"{}\" stands before any [section]", key.text)});
  } else if (!is_valid_name(key.text)) {
    defer_diagnostic({code::dropped_value, key.span,
                      fmt::format("\"{}\" is ignored because of its name", key.text),
                      fmt::format("a key cannot be named \"{}\"", key.text),
                      std::string(name_rule)});
    return false;
  }
  return current_ != nullptr;
}

void SectionBuilder::add_entry(Token key, std::span<const EntryValue> values) {
  if (accepts(key)) {
    current_->entries.push_back({key, file_.arena->keep(values)});
  }
}

void SectionBuilder::open_table(Token name, std::span<const EntryValue> columns) {
  columns_.clear();
  if (!accepts(name)) {
    return;
  }
  std::ranges::transform(columns, std::back_inserter(columns_), &EntryValue::token);
  current_->section.tables.push_back({name, {}, file_.arena->keep<Token>(columns_)});
  repeated_column_ = first_repeat(columns_);
}

void SectionBuilder::add_row(std::span<const EntryValue> values) {
  if (columns_.empty()) {
    return;
  }
  const std::span<const EntryValue> kept = file_.arena->keep(values);
  const std::size_t count = std::min(kept.size(), columns_.size());
  if (repeated_column_ < count) {
    const Token repeated = columns_[std::exchange(repeated_column_, columns_.size())];
    diagnostics_
        .error(code::duplicate, repeated.span,
               fmt::format("this table has the column \"{}\" twice", repeated.text))
        .also(std::ranges::find(columns_, repeated.text, &Token::text)->span, "the first is here");
  }
  cells_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    cells_.push_back({columns_[i], i + 1 < count ? kept.subspan(i, 1) : kept.subspan(i)});
  }
  current_->section.tables.back().rows.push_back(
      {file_.arena->keep<SectionEntry>(cells_), from_to(kept.front().span, kept.back().span)});
}

std::string_view SectionBuilder::keep(std::string_view text) {
  return {file_.arena->keep<char>(text).data(), text.size()};
}

void SectionBuilder::report_repeat(const PendingSection& pending, Token first, Token second) {
  const Span again = pending.reopened;
  const bool across_headers =
      again.file && (first.span.file != again.file || first.span.offset < again.offset);
  Diagnostic& fault =
      diagnostics_
          .error(code::duplicate, second.span,
                 fmt::format("[{}] sets \"{}\" twice", pending.section.name, second.text))
          .also(first.span, "it is first set here");
  if (across_headers) {
    fault.hint("two sections have this name, which makes them one: rename the second")
        .also(again, "the second section starts here");
  } else if (second.text == "type" || second.text == "name") {
    fault.hint("is a section's header missing above?");
  }
}

void SectionBuilder::drop_repeats(const PendingSection& pending,
                                  std::vector<SectionEntry>& entries) {
  sort_by_key(entries);
  const auto repeats =
      std::ranges::unique(entries, [&](const SectionEntry& first, const SectionEntry& second) {
        if (first.key.text != second.key.text) {
          return false;
        }
        report_repeat(pending, first.key, second.key);
        return true;
      });
  entries.erase(repeats.begin(), repeats.end());
}

/// Appends the value of `k,1 = b` to the entry `k = a`. The entries are sorted, so `k` comes first.
void SectionBuilder::join_flat_vectors(std::vector<SectionEntry>& entries) {
  std::map<std::string_view, std::vector<EntryValue>> vectors;
  const EntrySet record{.entries = entries, .sorted = true};
  for (SectionEntry& entry : entries) {
    const auto part = split_number(entry.key.text);
    const std::string_view stem = part ? part->stem.substr(0, part->stem.size() - 1) : "";
    const SectionEntry* head = part && part->stem.ends_with(',') ? record.peek(stem) : nullptr;
    if (head == nullptr || head->values.empty()) {
      continue;
    }
    auto& values =
        vectors.try_emplace(stem, head->values.begin(), head->values.end()).first->second;
    if (values.size() == part->number) {
      values.push_back(entry.value());
      entry.values = {};
    }
  }
  std::erase_if(entries, [](const SectionEntry& entry) { return entry.values.empty(); });
  for (SectionEntry& entry : entries) {
    if (const auto joined = vectors.find(entry.key.text); joined != vectors.end()) {
      entry.values = file_.arena->keep<EntryValue>(joined->second);
    }
  }
}

/// Moves each entry such as `reqs0.type = a` into the table `reqs`. Rows after a gap in the numbers
/// stay plain entries.
void SectionBuilder::join_flat_rows(PendingSection& pending) {
  std::map<std::pair<std::string_view, std::size_t>, std::vector<SectionEntry*>> rows;
  for (SectionEntry& entry : pending.entries) {
    if (const auto row = flat_row_of(entry)) {
      rows[{row->stem, row->number}].push_back(&entry);
    }
  }
  if (rows.empty()) {
    return;
  }
  std::vector<SectionTable>& tables = pending.section.tables;
  std::map<std::string_view, std::size_t> positions;
  for (const SectionTable& table : tables) {
    positions.emplace(table.name.text, positions.size());
  }
  for (const auto& [place, entries] : rows) {
    const auto [name, number] = place;
    const Span span = entries.front()->key.span;
    if (number == 0 && positions.emplace(name, tables.size()).second) {
      tables.push_back({{name, span}});
    }
    if (!positions.contains(name) || number > tables[positions[name]].rows.size()) {
      continue;
    }
    std::vector<EntrySet>& records = tables[positions[name]].rows;
    EntrySet& row = number < records.size() ? records[number] : records.emplace_back();
    cells_.assign(row.entries.begin(), row.entries.end());
    for (SectionEntry* entry : entries) {
      const std::string_view column = entry->key.text.substr(entry->key.text.find('.') + 1);
      cells_.push_back({{column, entry->key.span}, std::exchange(entry->values, {})});
    }
    drop_repeats(pending, cells_);
    row = {file_.arena->keep<SectionEntry>(cells_), row.span.file ? row.span : span, false, true};
  }
  std::erase_if(pending.entries, [](const SectionEntry& entry) { return entry.values.empty(); });
}

/// Reports tables of the same name. One with no rows makes no entries in Freeciv, so it clashes
/// with none.
void SectionBuilder::merge_tables(PendingSection& pending) {
  std::vector<SectionTable> merged;
  std::map<std::string_view, std::size_t> positions;
  for (SectionTable& table : pending.section.tables) {
    const auto [position, is_new] = positions.emplace(table.name.text, merged.size());
    if (is_new) {
      merged.push_back(std::move(table));
    } else if (SectionTable& first = merged[position->second]; first.rows.empty()) {
      first = std::move(table);
    } else if (!table.rows.empty()) {
      report_repeat(pending, first.name, table.name);
    }
  }
  pending.section.tables = std::move(merged);
}

Token SectionBuilder::in_lower_case(Token name) {
  return has_capitals(name.text) ? Token{keep(lower_case(name.text)), name.span} : name;
}

void SectionBuilder::lower_keys(SectionTable& table) {
  table.name = in_lower_case(table.name);
  if (std::ranges::any_of(table.columns, has_capitals, &Token::text)) {
    columns_.clear();
    for (const Token column : table.columns) {
      columns_.push_back(in_lower_case(column));
    }
    table.columns = file_.arena->keep<Token>(columns_);
  }
  for (EntrySet& row : table.rows) {
    if (std::ranges::any_of(row.entries, has_capitals, key_of)) {
      cells_.clear();
      for (const SectionEntry& cell : row.entries) {
        cells_.push_back({in_lower_case(cell.key), cell.values});
      }
      row.entries = file_.arena->keep<SectionEntry>(cells_);
      row.sorted = false;
    }
  }
}

void SectionBuilder::lower_keys(PendingSection& pending) {
  if (std::ranges::any_of(pending.entries, has_capitals, key_of)) {
    std::ranges::stable_sort(pending.entries, {},
                             [](const SectionEntry& one) { return one.key.span.offset; });
    for (SectionEntry& entry : pending.entries) {
      entry.key = in_lower_case(entry.key);
    }
    drop_repeats(pending, pending.entries);
    pending.section.entries = file_.arena->keep<SectionEntry>(pending.entries);
  }
  for (SectionTable& table : pending.section.tables) {
    lower_keys(table);
  }
  if (pending.section.tables.size() > 1) {
    merge_tables(pending);
  }
}

void SectionBuilder::finish_section(PendingSection& pending) {
  const auto has_comma = [](const SectionEntry& entry) {
    return entry.key.text.find(',') != std::string_view::npos;
  };
  drop_repeats(pending, pending.entries);
  if (pending.section.tables.size() > 1) {
    merge_tables(pending);
  }
  if (std::ranges::any_of(pending.entries, has_comma)) {
    join_flat_vectors(pending.entries);
  }
  join_flat_rows(pending);
  pending.section.entries = file_.arena->keep<SectionEntry>(pending.entries);
  pending.section.sorted = true;
  pending.is_strict = options_.is_strict && options_.is_strict(&pending.section);
  if (pending.is_strict) {
    lower_keys(pending);
  }
}

void SectionBuilder::report_deferred() {
  const bool is_strict_outside = options_.is_strict && options_.is_strict(nullptr);
  for (auto& [section, fault] : deferred_) {
    PendingSection* pending = section < 0 ? nullptr : &pending_[static_cast<std::size_t>(section)];
    if (pending != nullptr ? !pending->is_strict : !is_strict_outside) {
      diagnostics_.warning(fault.code, fault.span, fault.warning).advice = fault.advice;
      continue;
    }
    diagnostics_.error(fault.code, fault.span, fault.error.empty() ? fault.warning : fault.error)
        .advice = fault.advice;
    if (pending != nullptr && fault.code == code::dropped_value) {
      pending->section.damaged = true;
    }
  }
}

SectionFile SectionBuilder::finish() {
  for (PendingSection& pending : pending_) {
    finish_section(pending);
  }
  report_deferred();
  file_.sections.reserve(pending_.size());
  for (PendingSection& pending : pending_) {
    file_.sections.push_back(std::move(pending.section));
  }
  return std::move(file_);
}

}  // namespace civrules::syntax
