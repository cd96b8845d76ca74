#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace civrules::syntax {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The character of a UTF-16 pair, or `low` if the two are no pair.
char32_t join_surrogates(char32_t high, char32_t low);
/// What is no character becomes U+FFFD.
void append_utf8(char32_t character, std::string& text);

struct NotText {
  /// Such as "is compressed with gzip".
  std::string_view reason;
};

/// The text of a file. UTF-16 and UTF-32 become UTF-8 that starts with a byte order mark.
Result<std::string, NotText> to_utf8(std::string bytes);

}  // namespace civrules::syntax
