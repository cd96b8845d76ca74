#include <algorithm>

#include "author/lint/checks/checks.hpp"
#include "base/text.hpp"

namespace civrules::author::lint {
namespace {

using syntax::EntrySet;

/// The TRUE or FALSE that starts a comment after the row, unless it is the first word of a
/// sentence. The row's range may come before it in the comment.
std::optional<syntax::Token> word_in_comment(const EntrySet& row, const SourceFiles& sources) {
  const Span end{row.span.file, end_of(row.span).second};
  const Span line = sources.line_of(end);
  const std::string_view rest =
      sources.text(line).substr(std::min(end.offset - line.offset, line.length));
  std::size_t start = rest.find_first_not_of(" \t,;#");
  if (start == std::string_view::npos || rest.find_first_of(";#") > start) {
    return std::nullopt;
  }
  if (rest[start] == '"' && row.peek("range") == nullptr) {
    start = std::min(rest.find_first_not_of(" \t,", rest.find(',', start)), rest.size());
  }
  const std::string_view word = trim(rest.substr(start, rest.find_first_of(",;#}", start) - start));
  const Span span{end.file, end.offset + static_cast<std::uint32_t>(start),
                  static_cast<std::uint32_t>(word.size())};
  return same_name(word, "FALSE") || same_name(word, "TRUE")
             ? std::optional(syntax::Token{word, span})
             : std::nullopt;
}

void check_comment(const EntrySet& row, const syntax::SectionTable& table, bool uses_negated,
                   LintFindings& findings) {
  const auto word = word_in_comment(row, findings.sources());
  if (!word) {
    return;
  }
  const bool is_true = same_name(word->text, "TRUE");
  const std::size_t filled = row.entries.size();
  if (filled < table.columns.size() && table.columns[filled].text == "survives" && is_true) {
    findings
        .warn(code::dropped_value, word->span,
              "this {} is in a comment, so \"survives\" is not set", word->text)
        .hint("separate values with a comma");
  } else if (is_true == uses_negated && row.peek(uses_negated ? "negated" : "present") == nullptr) {
    findings
        .warn(code::lost_negation, word->span,
              "this {} is in a comment, so the requirement is not negated", word->text)
        .hint("separate values with a comma");
  }
}

}  // namespace

void check_negations(const SectionOutline& outline, Dialect dialect, LintFindings& findings) {
  for (const syntax::Section* section : outline.sections()) {
    for (const syntax::SectionTable& table : section->tables) {
      if (!table.read || !holds_requirements(table)) {
        continue;
      }
      const bool uses_negated = load::uses_negated(table, dialect);
      for (const EntrySet& row : table.rows) {
        check_comment(row, table, uses_negated, findings);
      }
    }
  }
}

}  // namespace civrules::author::lint
