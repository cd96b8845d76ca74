#pragma once

#include "command/explanation.hpp"
#include "console/text/layout.hpp"

namespace civrules::console {

/// How to treat lines wider than the page. `whole` keeps them and their full paths, so that an
/// editor can jump to FILE:LINE. `broken` wraps them and shortens paths to file names, for a
/// screen.
enum class LongLinePolicy : bool { whole, broken };

/// Lists every rule that applies, and at most `most_misses` of those that do not.
void write_explanation(const command::Explanation& explanation, const SourceFiles& sources,
                       std::size_t most_misses, LongLinePolicy long_lines, TextPage& page);

}  // namespace civrules::console
