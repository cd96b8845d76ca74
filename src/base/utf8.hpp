#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// UTF-8 text, by way of utf8proc. Every function accepts invalid text, in which each byte that is
// part of no valid sequence counts as one character.

namespace civrules {

struct Utf8Character {
  /// Nothing for an invalid byte.
  std::optional<char32_t> code_point;
  std::size_t bytes = 1;
};

/// `text` must not be empty.
Utf8Character first_character(std::string_view text);
/// The UTF-8 of a code point, or of U+FFFD if it is a surrogate or is beyond Unicode.
std::string utf8_of(char32_t code_point);

bool is_utf8(std::string_view text);
std::size_t character_count(std::string_view text);
/// As many whole characters from the start of the text as fit in so many bytes.
std::string_view cut_to(std::string_view text, std::size_t bytes);
/// The text made safe for a terminal or for JSON: U+FFFD replaces each invalid byte, and each
/// control character other than tab and line feed.
std::string printable(std::string_view text);

}  // namespace civrules
