#pragma once

#include <string>
#include <string_view>

namespace civrules {

/// The text for a terminal that shows only ASCII. A letter loses its accents, and any other
/// character becomes a "?" for each of its columns, so the text keeps its width.
std::string in_ascii(std::string_view text);

}  // namespace civrules
