#include <algorithm>
#include <map>

#include "author/lint/checks.hpp"
#include "load/lexicon.hpp"

namespace civrules::author::lint {
namespace {

using load::Lexicon;
using syntax::Entry;
using syntax::Record;
using syntax::Section;
using syntax::Table;
using syntax::Token;
using syntax::Value;
using Names = std::vector<std::string_view>;

class UnreadFinder {
 public:
  UnreadFinder(const Outline& outline, Lexicon& lexicon, const Report& loaded, Findings& findings)
      : lexicon_(lexicon), findings_(findings) {
    for (const Diagnostic& fault : loaded.diagnostics()) {
      if (fault.severity == Severity::error) {
        faulty_[outline.section_at(fault.span)] += fault.advice;
      }
    }
  }

  void check(const Section& section) {
    if (!section.read) {
      report_section(section);
      return;
    }
    section_ = &section;
    family_ = &lexicon_.family_of(section.name);
    for (const Entry& entry : section.entries) {
      if (is_unread(entry)) {
        report_key(entry.key);
      } else {
        check_surplus(entry);
      }
    }
    for (const Table& table : section.tables) {
      if (table.read) {
        check_rows(table);
      } else {
        report_table(table.name);
      }
    }
  }

 private:
  /// A value that Freeciv drops has been reported as such.
  static bool is_unread(const Entry& entry) {
    return !entry.value().read && entry.value().kind != Value::Kind::dropped;
  }

  /// The loader leaves the rest of a faulty section unread, and names the slip behind a missing
  /// key.
  bool follows_from_error(std::string_view name, const Lexicon::Words& known) const {
    const auto found = faulty_.find(section_);
    return found != faulty_.end() &&
           (known.contains(name) || section_->damaged ||
            found->second.find(fmt::format("\"{}\"", name)) != std::string::npos);
  }

  /// Suggests one of `known` that the record lacks.
  void suggest(Diagnostic& fault, Token name, const Lexicon::Words& known,
               const auto& is_there) const {
    Names absent;
    std::ranges::copy_if(known, std::back_inserter(absent), [&](std::string_view word) {
      return word != name.text && !is_there(word);
    });
    findings_.suggest(fault, name.text, absent);
  }

  void report_section(const Section& section) {
    Diagnostic& fault = findings_.warn(code::unknown_section, section.span,
                                       "nothing reads the section [{}]", section.name);
    const std::string_view stem = Lexicon::stem_of(section.name);
    const std::string prefix = fmt::format("{}_", stem);
    const auto among = [&](std::string_view name, const Lexicon::Words& words) {
      return findings_.nearest(name, Names(words.begin(), words.end()));
    };
    if (lexicon_.sections.contains(section.name) ||
        (stem != section.name && lexicon_.prefixes.contains(prefix))) {
      fault.hint("it belongs in another file, or to another version of Freeciv");
    } else if (const auto whole = among(section.name, lexicon_.sections); !whole.empty()) {
      fault.hint("did you mean [{}]?", whole);
    } else if (const auto start = among(prefix, lexicon_.prefixes); !start.empty()) {
      fault.hint("did you mean [{}{}]?", start,
                 stem == section.name ? "..." : section.name.substr(prefix.size()));
    }
  }

  void report_key(Token key) {
    if (follows_from_error(key.text, family_->keys)) {
      return;
    }
    Diagnostic& fault = findings_.warn(code::unknown_key, key.span, "nothing reads \"{}\" in [{}]",
                                       key.text, section_->name);
    if (family_->tables.contains(key.text)) {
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
    Diagnostic& fault =
        findings_.warn(code::unknown_key, name.span, "nothing reads the table \"{}\" in [{}]",
                       name.text, section_->name);
    suggest(fault, name, family_->tables, [](auto /*word*/) { return false; });
  }

  void check_rows(const Table& table) {
    for (const Record& row : table.rows) {
      for (const Entry& cell : row.entries) {
        if (is_unread(cell)) {
          report_column(cell, row);
        } else {
          check_overlong_row(cell, row);
        }
      }
    }
    if (holds_requirements(table) && !section_->damaged) {
      check_head(table);
    }
  }

  /// A requirement that has slipped into the head makes columns that no row fills.
  void check_head(const Table& table) {
    constexpr auto known =
        name_list("type", "name", "range", "present", "negated", "survives", "quiet");
    const auto odd = std::ranges::find_if(
        table.columns, [&](Token column) { return std::ranges::count(known, column.text) == 0; });
    if (odd == table.columns.end() || findings_.touch(table.columns.front().span, odd->span)) {
      return;
    }
    Diagnostic& fault =
        findings_.warn(code::unknown_key, odd->span, "nothing reads the column \"{}\" of \"{}\"",
                       odd->text, table.name.text);
    if (findings_.suggest(fault, odd->text, known)) {
      return;
    }
    const Span first = table.columns.front().span;
    if (odd == table.columns.begin()) {
      fault.hint(R"(a table starts with a header that names its columns: "type", "name", "range")");
    } else if (end_of(findings_.sources().line_of(first)) < start_of(odd->span)) {
      fault.hint("the comma at the end of the line above joins this row to the names of columns")
          .also(std::prev(odd)->span, "the comma follows this");
    }
  }

  /// Every row's cell has the same key, in the table's head, so a column is reported once.
  void report_column(const Entry& cell, const Record& row) {
    if (follows_from_error(cell.key.text, family_->columns)) {
      return;
    }
    Diagnostic& fault = findings_.warn(code::unknown_key, cell.key.span,
                                       "nothing reads the column \"{}\"", cell.key.text);
    fault.also(cell.value().span, "so this is ignored");
    if (cell.key.text == "negated") {
      fault.hint("since Freeciv 2.6 the column is \"present\", with the opposite meaning");
    } else if (cell.key.text == "present") {
      fault.hint("before Freeciv 2.6 the column is \"negated\", with the opposite meaning");
    } else {
      suggest(fault, cell.key, family_->columns,
              [&](auto word) { return row.peek(word) != nullptr; });
    }
  }

  static const Value* first_surplus(const Entry& entry) {
    const auto surplus = std::ranges::find(entry.values, false, &Value::read);
    return surplus == entry.values.end() || surplus->kind == Value::Kind::dropped ? nullptr
                                                                                  : &*surplus;
  }

  void check_surplus(const Entry& entry) {
    const Value* surplus = first_surplus(entry);
    if (surplus != nullptr && !follows_from_error(entry.key.text, family_->keys)) {
      findings_.warn(code::dropped_value, surplus->span,
                     "\"{}\" takes one value, so it is ignored from {} on", entry.key.text,
                     findings_.sources().text(surplus->span));
    }
  }

  void check_overlong_row(const Entry& cell, const Record& row) {
    const Value* surplus = first_surplus(cell);
    if (surplus == nullptr || section_->damaged) {
      return;
    }
    Diagnostic& fault = findings_.warn(
        code::dropped_value, surplus->span,
        "this row has more values than the table has columns, so it is ignored from {} on",
        findings_.sources().text(surplus->span));
    fault.also(cell.key.span, "the columns end here");
    if (end_of(findings_.sources().line_of(row.span)) < start_of(surplus->span)) {
      fault.hint("the comma at the end of the line above joins this one to it");
    }
  }

  Lexicon& lexicon_;
  Findings& findings_;
  /// The sections that have errors, with the hints of these.
  std::map<const Section*, std::string> faulty_;
  const Section* section_ = nullptr;
  const Lexicon::Family* family_ = nullptr;
};

}  // namespace

void check_unread(const Outline& outline, Lexicon& lexicon, const Report& loaded,
                  Findings& findings) {
  UnreadFinder finder(outline, lexicon, loaded, findings);
  for (const Section* section : outline.sections()) {
    finder.check(*section);
  }
}

}  // namespace civrules::author::lint
