#pragma once

#include <string>
#include <vector>

#include "console/text/layout.hpp"

namespace civrules::console {

/// A symbol of a map, and what it stands for.
struct LegendEntry {
  StyledLine symbol;
  std::string meaning;
};

/// Fills lines with as many entries as fit on each.
void write_legend(const std::vector<LegendEntry>& legend, TextPage& page);

}  // namespace civrules::console
