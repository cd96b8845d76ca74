#pragma once

#include <string_view>

// How many columns of a terminal UTF-8 text fills, whatever the user's locale. A Chinese character
// takes two columns, and a combining accent none.

namespace civrules {

int width_of(std::string_view text);
/// The longest prefix of the text that fits in `columns`.
std::string_view start_within(std::string_view text, int columns);

}  // namespace civrules
