#include "console/reports/explanation_page.hpp"

#include <fmt/core.h>

namespace civrules::console {
namespace {

/// One line of an explanation: a rule, or a requirement that it fails.
struct ExplanationLine {
  std::string_view lead;
  TextStyle lead_style;
  std::string name;
  std::string text;
  std::string place;
};

std::string place_of(Span span, const SourceFiles& sources, LongLinePolicy long_lines) {
  const SourceLocation place = sources.place(span);
  const std::size_t start = long_lines == LongLinePolicy::broken ? place.file.rfind('/') + 1 : 0;
  return place.line > 0 ? fmt::format("  {}:{}", place.file.substr(start), place.line) : "";
}

void write_entry(const ExplanationLine& entry, LongLinePolicy long_lines, TextPage& page) {
  StyledLine line(entry.lead, entry.lead_style);
  line.add(entry.name, style::typed).add(entry.text).add(entry.place, style::faint);
  if (long_lines == LongLinePolicy::broken && line.width() > page.width()) {
    page.add_text(entry.name + entry.text + entry.place, {}, entry.lead);
  } else {
    page.add(std::move(line));
  }
}

}  // namespace

void write_explanation(const command::Explanation& explanation, const SourceFiles& sources,
                       std::size_t most_misses, LongLinePolicy long_lines, TextPage& page) {
  page.add_text(explanation.summary + ".", style::heading);
  std::size_t misses = 0;
  for (const command::RuleEvaluation& evaluation : explanation.evaluations) {
    if (!evaluation.applies && ++misses > most_misses) {
      continue;
    }
    write_entry(
        {evaluation.applies ? "  yes " : "  no  ", evaluation.applies ? style::good : style::bad,
         evaluation.name, " " + evaluation.verdict, place_of(evaluation.span, sources, long_lines)},
        long_lines, page);
    for (const auto& [text, requirement] : evaluation.obstacles) {
      const int line = sources.place(requirement).line;
      const bool is_beside = line > 0 && requirement.file == evaluation.span.file;
      const std::string place =
          is_beside ? fmt::format("  line {}", line) : place_of(requirement, sources, long_lines);
      write_entry({.lead = "        ", .text = text, .place = place}, long_lines, page);
    }
  }
  if (misses > most_misses) {
    page.add({fmt::format("  no  {} further off",
                          counted(static_cast<std::int64_t>(misses - most_misses), "more rule")),
              style::faint});
  }
}

}  // namespace civrules::console
