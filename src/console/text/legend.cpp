#include "console/text/legend.hpp"

#include <utility>

namespace civrules::console {

void write_legend(const std::vector<LegendEntry>& legend, TextPage& page) {
  constexpr int gap = 2;
  StyledLine line;
  for (const auto& [symbol, meaning] : legend) {
    const StyledLine entry = StyledLine(symbol).add(" " + meaning, style::faint);
    if (line.width() > 0 && line.width() + gap + entry.width() > page.width()) {
      page.add(std::exchange(line, {}));
    }
    line.fit(line.width() > 0 ? line.width() + gap : 0).append(entry);
  }
  page.add(line);
}

}  // namespace civrules::console
