#pragma once

#include <string>
#include <string_view>

#include "base/report.hpp"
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

/// False, with a fault at the first line that is not, unless the file is valid UTF-8.
bool check_utf8(FileId file, Severity severity, Report& report);

/// The advice for text that starts with a word processor's quote, or else nothing.
std::string_view advice_on_quotes(std::string_view text);

}  // namespace civrules::syntax
