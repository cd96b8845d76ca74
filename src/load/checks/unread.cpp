#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "load/checks/ignored_keys.hpp"
#include "load/sections/outline.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

using syntax::EntrySet;
using syntax::Section;
using syntax::SectionEntry;
using syntax::SectionTable;

class UnreadEntryChecker {
 public:
  UnreadEntryChecker(const SectionOutline& outline, RulesetLoader& loader)
      : expected_names_(loader.expected_names()),
        report_(loader.report),
        dialect_(loader.rules.dialect),
        ignored_(dialect_, expected_names_),
        knows_all_keys_(loader.unread_scope() == UnreadCheckScope::all_sections) {
    for (const Diagnostic& fault : report_.diagnostics()) {
      if (fault.severity == Severity::error) {
        faulty_[outline.section_at(fault.span)] += fault.advice;
      }
      // A warning that Freeciv lacks a feature does not count, since civrules still reads that as
      // the author meant it.
      if (fault.code != code::not_stock_freeciv) {
        reported_.insert(start_of(fault.span));
        for (const Diagnostic::RelatedPlace& other : fault.related) {
          reported_.insert(start_of(other.span));
        }
      }
    }
  }

  void check(const Section& section, ReadMode mode) {
    section_ = &section;
    mode_ = mode;
    family_ = &expected_names_.family_of(section.name);
    const IgnoredKeys::OfSection unused = ignored_.of(section, mode.is_strict());
    if (!unused.is_known) {
      report_section(section);
      return;
    }
    for (const SectionEntry& entry : section.entries) {
      if (unused.has(entry.key.text)) {
        check_type(entry);
      } else if (is_unread(entry)) {
        report_key(entry.key);
      } else {
        check_surplus(entry);
      }
    }
    for (const SectionTable& table : section.tables) {
      if (unused.has(table.name.text)) {
        continue;
      }
      if (table.read) {
        check_rows(table);
      } else {
        report_table(table.name);
      }
    }
  }

 private:
  /// Adds a diagnostic, unless the place has one already. The reference is valid until the next
  /// call.
  template <class... Args>
  Diagnostic& add(DiagnosticCode code, Span span, fmt::format_string<Args...> text,
                  Args&&... args) {
    if (!reported_.insert(start_of(span)).second) {
      return dropped_ = {};
    }
    return report_.add(mode_.severity(), code, span,
                       fmt::format(text, std::forward<Args>(args)...));
  }

  /// Returns `consequence` to end a warning with, or nothing in strict mode, where the fault is an
  /// error.
  std::string if_lenient(std::string consequence) const {
    return mode_.is_strict() ? "" : std::move(consequence);
  }

  std::string_view nearest(std::string_view name, std::span<const std::string_view> names) const {
    return wants_hints(report_) ? closest_name(name, names).value_or("") : "";
  }

  bool suggest(Diagnostic& fault, std::string_view name,
               std::span<const std::string_view> names) const {
    fault.advice = wants_hints(report_) ? suggestion(name, names) : "";
    return !fault.advice.empty();
  }

  void check_type(const SectionEntry& entry) {
    if (const std::string_view wanted = entry.value().read ? "" : expected_type_if_wrong(entry);
        !wanted.empty()) {
      add(code::wrong_type, entry.value().span, "\"{}\" must be {}{}", entry.key.text, wanted,
          if_lenient(", so this is ignored"));
    }
  }

  /// A value that Freeciv would drop does not count, since it has been reported already.
  static bool is_unread(const SectionEntry& entry) {
    return !entry.value().read && entry.value().kind != syntax::EntryValue::Kind::dropped;
  }

  /// Whether an earlier error explains why this name is unread. The loader skips the rest of a
  /// faulty section, and its hint for a missing key already names the likely typo.
  bool follows_from_error(std::string_view name, const ExpectedNames::NameSet& known) const {
    const auto found = faulty_.find(section_);
    return found != faulty_.end() &&
           (!knows_all_keys_ || known.contains(name) || section_->damaged ||
            found->second.find(fmt::format("\"{}\"", name)) != std::string::npos);
  }

  /// Suggests one of `known` that the record lacks.
  void suggest(Diagnostic& fault, Token name, const ExpectedNames::NameSet& known,
               const auto& is_there) const {
    std::vector<std::string_view> absent;
    std::ranges::copy_if(known, std::back_inserter(absent), [&](std::string_view word) {
      return word != name.text && !is_there(word);
    });
    suggest(fault, name.text, absent);
  }

  void report_section(const Section& section) {
    Diagnostic& fault =
        add(code::unknown_section, section.span, "nothing reads the section [{}]", section.name);
    const std::string_view stem = ExpectedNames::stem_of(section.name);
    const std::string prefix = fmt::format("{}_", stem);
    const auto among = [&](std::string_view name, const ExpectedNames::NameSet& words) {
      return nearest(name, std::vector<std::string_view>(words.begin(), words.end()));
    };
    if (section.name == "plugin") {
      fault.hint("only a plugin can have it");
    } else if (expected_names_.sections.contains(section.name) ||
               (stem != section.name && expected_names_.prefixes.contains(prefix))) {
      fault.hint("it belongs in another file, or to another version of Freeciv");
    } else if (const auto whole = among(section.name, expected_names_.sections); !whole.empty()) {
      fault.hint("did you mean [{}]?", whole);
    } else if (const auto start = among(prefix, expected_names_.prefixes); !start.empty()) {
      fault.hint("did you mean [{}{}]?", start,
                 stem == section.name ? "..." : section.name.substr(prefix.size()));
    }
  }

  void report_key(Token key) {
    if (follows_from_error(key.text, family_->keys)) {
      return;
    }
    Diagnostic& fault =
        add(code::unknown_key, key.span, "nothing reads \"{}\" in [{}]", key.text, section_->name);
    if (section_->name == "plugin") {
      fault.hint("here it takes only \"huts\" and \"partisans\"; the rest belongs in a plugin.ini");
    } else if (family_->tables.contains(key.text)) {
      fault.hint("it must be a table, between {{ and }}");
    } else if (family_->keys.contains(key.text)) {
      fault.hint("it counts only in other sections of this kind");
    } else if (family_->columns.contains(key.text)) {
      fault.hint("it counts only as a column of a table");
    } else {
      suggest(fault, key, family_->keys,
              [&](auto word) { return section_->peek(word) != nullptr; });
    }
  }

  void report_table(Token name) {
    if (follows_from_error(name.text, family_->tables)) {
      return;
    }
    Diagnostic& fault = add(code::unknown_key, name.span, "nothing reads the table \"{}\" in [{}]",
                            name.text, section_->name);
    suggest(fault, name, family_->tables, [](auto /*word*/) { return false; });
  }

  /// Reports a FALSE (or a TRUE, in the old style) that was meant to negate the row but has no
  /// column.
  void check_lost_negation(const SectionEntry& cell, const EntrySet& row, bool uses_negated) {
    const std::string_view column = uses_negated ? "negated" : "present";
    const syntax::EntryValue* surplus = cell.values.size() > 1 ? &cell.values[1] : nullptr;
    if (surplus != nullptr && surplus->kind == syntax::EntryValue::Kind::boolean &&
        (surplus->number != 0) == uses_negated && row.peek(column) == nullptr) {
      add(code::lost_negation, surplus->span,
          "this {} has no column, so the requirement is not negated", surplus->text)
          .hint("add \"{}\" to the head of the table", column)
          .also(cell.key.span, "the columns end here");
    }
  }

  void check_rows(const SectionTable& table) {
    const bool is_list = holds_requirements(table);
    const bool negated = is_list && uses_negated(table, dialect_);
    for (const EntrySet& row : table.rows) {
      for (const SectionEntry& cell : row.entries) {
        if (is_list) {
          check_lost_negation(cell, row, negated);
        }
        if (is_unread(cell)) {
          report_column(cell, row);
        } else {
          check_overlong_row(cell, row);
        }
      }
    }
    if (is_list && !section_->damaged) {
      check_head(table);
    }
  }

  /// Whether a diagnostic points to anything from `first` to the end of the line of `last`.
  bool has_fault(Span first, Span last) const {
    const auto next = reported_.lower_bound(start_of(first));
    return next != reported_.end() && *next <= end_of(report_.sources().line_of(last));
  }

  /// Reports unknown columns that no row fills, which arise when a requirement has become part of
  /// the table's header.
  void check_head(const SectionTable& table) {
    constexpr auto known =
        name_list("type", "name", "range", "present", "negated", "survives", "quiet");
    const auto odd = std::ranges::find_if(
        table.columns, [&](Token column) { return std::ranges::count(known, column.text) == 0; });
    if (odd == table.columns.end() || has_fault(table.columns.front().span, odd->span)) {
      return;
    }
    Diagnostic& fault =
        add(code::unknown_key, odd->span, "nothing reads the column \"{}\" of \"{}\"", odd->text,
            table.name.text);
    if (suggest(fault, odd->text, known)) {
      return;
    }
    const Span first = table.columns.front().span;
    if (odd == table.columns.begin()) {
      fault.hint(R"(a table starts with a header that names its columns: "type", "name", "range")");
    } else if (end_of(report_.sources().line_of(first)) < start_of(odd->span)) {
      fault.hint("the comma at the end of the line above joins this row to the names of columns")
          .also(std::prev(odd)->span, "the comma follows this");
    }
  }

  /// The cells of a column share one key in the table's header, so each column is reported once.
  void report_column(const SectionEntry& cell, const EntrySet& row) {
    if (follows_from_error(cell.key.text, family_->columns)) {
      return;
    }
    Diagnostic& fault =
        add(code::unknown_key, cell.key.span, "nothing reads the column \"{}\"", cell.key.text);
    fault.also(cell.value().span, mode_.is_strict() ? "it has this value" : "so this is ignored");
    if (cell.key.text == "negated") {
      fault.hint("since Freeciv 2.6 the column is \"present\", with the opposite meaning");
    } else if (cell.key.text == "present") {
      fault.hint("before Freeciv 2.6 the column is \"negated\", with the opposite meaning");
    } else {
      suggest(fault, cell.key, family_->columns,
              [&](auto word) { return row.peek(word) != nullptr; });
    }
  }

  static const syntax::EntryValue* first_surplus(const SectionEntry& entry) {
    const auto surplus = std::ranges::find(entry.values, false, &syntax::EntryValue::read);
    return surplus == entry.values.end() || surplus->kind == syntax::EntryValue::Kind::dropped
               ? nullptr
               : &*surplus;
  }

  std::string ignored_from(const syntax::EntryValue& surplus) const {
    return if_lenient(
        fmt::format(", so it is ignored from {} on", report_.sources().text(surplus.span)));
  }

  void check_surplus(const SectionEntry& entry) {
    const syntax::EntryValue* surplus = first_surplus(entry);
    if (surplus == nullptr || follows_from_error(entry.key.text, family_->keys)) {
      return;
    }
    Diagnostic& fault = add(code::dropped_value, surplus->span, "\"{}\" takes one value{}",
                            entry.key.text, ignored_from(*surplus));
    if (entry.value().kind == syntax::EntryValue::Kind::integer &&
        surplus->kind == syntax::EntryValue::Kind::integer) {
      fault.hint("write a number without commas");
    }
  }

  void check_overlong_row(const SectionEntry& cell, const EntrySet& row) {
    const syntax::EntryValue* surplus = first_surplus(cell);
    if (surplus == nullptr || section_->damaged) {
      return;
    }
    Diagnostic& fault =
        add(code::dropped_value, surplus->span,
            "this row has more values than the table has columns{}", ignored_from(*surplus));
    fault.also(cell.key.span, "the columns end here");
    if (end_of(report_.sources().line_of(row.span)) < start_of(surplus->span)) {
      fault.hint("the comma at the end of the line above joins this one to it");
    }
  }

  ExpectedNames& expected_names_;
  Report& report_;
  Dialect dialect_;
  IgnoredKeys ignored_;
  /// Whether `expected_names_` has the keys of the stock sections as well as those of the strict
  /// ones.
  bool knows_all_keys_;
  std::set<SourceSortKey> reported_;
  Diagnostic dropped_;
  /// The sections that have errors, each with the text of those errors' hints.
  std::map<const Section*, std::string> faulty_;
  const Section* section_ = nullptr;
  ReadMode mode_;
  const ExpectedNames::SectionFamily* family_ = nullptr;
};

}  // namespace

void report_unread(RulesetLoader& loader) {
  std::map<const Section*, ReadMode> wanted;
  for (const RulesPackage& package : loader.packages()) {
    for (const RulesDocument& document : package.documents) {
      for (const Section& section : document.syntax.sections) {
        const ReadMode mode = read_mode_of(section, package.mode);
        if (loader.reports_unread(package, mode)) {
          wanted.emplace(&section, mode);
        }
      }
    }
  }
  if (wanted.empty()) {
    return;
  }
  const SectionOutline outline(loader.packages());
  UnreadEntryChecker checker(outline, loader);
  for (const Section* section : outline.sections()) {
    if (const auto found = wanted.find(section); found != wanted.end()) {
      checker.check(*section, found->second);
    }
  }
}

}  // namespace civrules::load
