#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "syntax/section_file.hpp"

// What the literals of a section file mean.

namespace civrules::syntax {

enum class Quoting : std::uint8_t {
  /// "text"
  escaped,
  /// $text$
  raw,
  /// The contents of the file of a *path*.
  file
};

/// How far the string at the start of `text` goes, both delimiters included, or npos.
std::size_t string_length(std::string_view text);
void decode(std::string_view inside, Quoting quoting, Flavour flavour, std::string& decoded);

struct Integer {
  std::int32_t value = 0;
  /// It did not fit, and `value` is what Freeciv makes of it.
  bool wrapped = false;
};

/// `text` is digits with an optional sign. Nothing if this flavour cannot read them.
std::optional<Integer> integer_of(std::string_view text, Flavour flavour);
std::optional<bool> boolean_of(std::string_view word, Flavour flavour);

}  // namespace civrules::syntax
