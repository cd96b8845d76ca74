#include "author/lint/suppressions.hpp"

#include <algorithm>

#include "author/lint/lint.hpp"
#include "base/text.hpp"

namespace civrules::author::lint {
namespace {

constexpr std::string_view marker = "check: allow";
constexpr std::string_view whole_file = "-file";
constexpr auto npos = std::string_view::npos;

bool is_comment_sign(char letter, std::string_view path) {
  const bool is_lua = same_name(path.substr(path.rfind('.') + 1), "lua");
  return is_lua ? letter == '-' : letter == ';' || letter == '#';
}

/// The first line from this one on that is neither blank nor only a comment. The search gives up
/// after `longest_comment` lines.
Span first_line_of_code(Span line, const SourceFiles& sources) {
  constexpr int longest_comment = 50;
  const std::string_view text = sources.text(line.file);
  for (int skipped = 0; skipped < longest_comment; ++skipped) {
    const std::string_view content = trim(sources.text(line));
    const std::size_t end = text.find('\n', line.offset);
    if (end == npos ||
        !(content.empty() || is_comment_sign(content.front(), sources.path(line.file)))) {
      break;
    }
    line = sources.line_of({line.file, static_cast<std::uint32_t>(end + 1)});
  }
  return line;
}

}  // namespace

LintSuppressions::LintSuppressions(const SectionOutline& outline, LintFindings& findings)
    : outline_(outline), sources_(findings.sources()) {
  for (const FileId file : sources_.files()) {
    const std::string_view text = sources_.text(file);
    for (std::size_t at = text.find(marker); at != npos; at = text.find(marker, at)) {
      const std::size_t sign = at > 0 ? text.find_last_not_of(" \t", at - 1) : npos;
      at += marker.size();
      if (sign != npos && is_comment_sign(text[sign], sources_.path(file))) {
        const std::string_view rest = text.substr(at, text.find_first_of(";#(\r\n", at) - at);
        read_comment(sources_.span_of(file, rest), findings);
      }
    }
  }
}

void LintSuppressions::read_comment(Span comment, LintFindings& findings) {
  std::string_view list = sources_.text(comment);
  const bool is_for_file = list.starts_with(whole_file);
  list.remove_prefix(is_for_file ? whole_file.size() : 0);
  const SourceSortKey line = start_of(first_line_of_code(sources_.line_of(comment), sources_));
  for (const std::string_view item : split(list, ',')) {
    const std::string_view name = trim(item);
    if (std::ranges::count(warning_codes(), name) == 0) {
      const Span span = name.empty() ? comment : sources_.span_of(comment.file, name);
      Diagnostic& fault =
          findings.warn(code::unknown_name, span, "no warning has the code \"{}\"", name);
      findings.suggest(fault, name, warning_codes());
    } else if (is_for_file) {
      files_.emplace(comment.file, name);
    } else {
      lines_.emplace(line, name);
    }
  }
}

bool LintSuppressions::suppresses(const Diagnostic& warning) const {
  return suppresses(warning.span, warning.code) ||
         std::ranges::any_of(warning.related, [&](const Diagnostic::RelatedPlace& other) {
           return suppresses(other.span, warning.code);
         });
}

bool LintSuppressions::suppresses(Span span, DiagnosticCode code) const {
  const auto is_allowed_at = [&](Span place) {
    return !lines_.empty() && lines_.contains({start_of(sources_.line_of(place)), code.name});
  };
  const syntax::Section* section = outline_.section_at(span);
  return files_.contains({span.file, code.name}) || is_allowed_at(span) ||
         (section != nullptr && is_allowed_at(section->span));
}

}  // namespace civrules::author::lint
