#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "syntax/section_file.hpp"

// Converts the literals of a section file to strings, integers and booleans.

namespace civrules::syntax {

/// How a string is written, which decides what a backslash means in it.
enum class StringQuoting : std::uint8_t {
  /// "text"
  escaped,
  /// $text$
  raw,
  /// The contents of the file of a *path*.
  file
};

/// The length of the string at the start of `text`, with both delimiters, or npos if it is not
/// closed.
std::size_t string_length(std::string_view text);
/// Sets `decoded` to what stands between a string's delimiters, with its escapes decoded.
void decode(std::string_view inside, StringQuoting quoting, SyntaxVariant syntax_variant,
            std::string& decoded);

struct ParsedInteger {
  std::int32_t value = 0;
  /// Whether it overflowed 32 bits. `value` is then what Freeciv makes of it.
  bool wrapped = false;
};

/// `text` is digits with an optional sign. Gives nothing if that program's parser refuses them.
std::optional<ParsedInteger> integer_of(std::string_view text, SyntaxVariant syntax_variant);
std::optional<bool> boolean_of(std::string_view word, SyntaxVariant syntax_variant);

}  // namespace civrules::syntax
