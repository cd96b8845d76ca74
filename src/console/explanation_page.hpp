#pragma once

#include "command/explanation.hpp"
#include "console/layout.hpp"

namespace civrules::console {

/// Whole lines let an editor follow their places. A screen would cut them, so for that they are
/// broken, and their files go by name alone.
enum class LongLines : bool { whole, broken };

/// Every rule that applies, and at most `most_misses` of the others.
void write_explanation(const command::Explanation& explanation, const Sources& sources,
                       std::size_t most_misses, LongLines long_lines, Page& page);

}  // namespace civrules::console
