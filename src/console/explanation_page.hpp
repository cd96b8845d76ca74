#pragma once

#include "command/explanation.hpp"
#include "console/layout.hpp"

namespace civrules::console {

/// Every rule that applies, and at most `most_misses` of the others.
void write_explanation(const command::Explanation& explanation, const Sources& sources,
                       std::size_t most_misses, Page& page);

}  // namespace civrules::console
