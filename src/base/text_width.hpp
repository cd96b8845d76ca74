#pragma once

#include <string_view>

// How much of a terminal's line UTF-8 text fills, whatever the user's locale. A Chinese letter
// takes two columns, and a combining accent none.

namespace civrules {

int width_of(std::string_view text);
/// The longest start of the text that takes no more than so many columns.
std::string_view start_within(std::string_view text, int columns);

}  // namespace civrules
