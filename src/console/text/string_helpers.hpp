#pragma once

#include <string>
#include <string_view>

namespace civrules::console {

/// The first sentence of a help text, or its first line if that is shorter.
std::string first_sentence(std::string_view text);
/// The text with a capital letter at its start and a full stop at its end.
std::string as_sentence(std::string_view text);
std::string_view without_last_character(std::string_view text);

}  // namespace civrules::console
