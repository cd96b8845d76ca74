#include "console/explanation_page.hpp"

#include <algorithm>

namespace civrules::console {
namespace {

/// A line is never broken, so that a terminal or an editor can follow its place.
Line with_place(Line line, Span span, const Sources& sources) {
  if (const Place place = sources.place(span); place.line > 0) {
    line.add(fmt::format("  {}:{}", place.file, place.line), look::faint);
  }
  return line;
}

}  // namespace

void write_explanation(const command::Explanation& explanation, const Sources& sources,
                       std::size_t most_misses, Page& page) {
  page.add_text(explanation.summary + ".", look::heading);
  std::size_t misses = 0;
  for (const command::Ruling& ruling : explanation.rulings) {
    if (!ruling.applies && ++misses > most_misses) {
      continue;
    }
    Line line = ruling.applies ? Line("  yes ", look::good) : Line("  no  ", look::bad);
    line.add(ruling.name, look::typed).add(" " + ruling.verdict);
    page.add(with_place(line, ruling.span, sources));
    for (const auto& [text, requirement] : ruling.obstacles) {
      const Place place = sources.place(requirement);
      const bool is_elsewhere = place.line > 0 && requirement.file != ruling.span.file;
      Line obstacle("        " + text);
      if (!is_elsewhere && place.line > 0) {
        obstacle.add(fmt::format("  line {}", place.line), look::faint);
      }
      page.add(with_place(obstacle, is_elsewhere ? requirement : Span(), sources));
    }
  }
  if (misses > most_misses) {
    page.add({fmt::format("  no  {} further off",
                          counted(static_cast<std::int64_t>(misses - most_misses), "more rule")),
              look::faint});
  }
}

}  // namespace civrules::console
