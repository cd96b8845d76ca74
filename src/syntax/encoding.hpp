#pragma once

#include <string>
#include <string_view>

#include "base/report.hpp"
#include "base/result.hpp"

namespace civrules::syntax {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// The bytes of the byte order mark that starts the text: 0 if there is none.
constexpr std::size_t byte_order_mark_size(std::string_view text) {
  return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

/// Why a file cannot be read as text.
struct DecodeError {
  /// Goes after the file's name in a sentence, as "is compressed with gzip" does.
  std::string reason;
};

/// What to do with invalid UTF-16 or UTF-32, such as half a surrogate pair.
enum class InvalidCodeUnitPolicy : bool {
  refuse,
  /// For the rules in a saved game, which the release that saved them may have accepted.
  skip,
};

/// Decodes the bytes of a file. One with the byte order mark of UTF-16 or UTF-32 is converted, mark
/// and all. Any other is taken for UTF-8, which its parser validates.
Result<std::string, DecodeError> to_utf8(
    std::string bytes, InvalidCodeUnitPolicy invalid = InvalidCodeUnitPolicy::refuse);

/// Whether the file is valid UTF-8. If it is not, reports the first invalid line.
bool check_utf8(FileId file, Severity severity, Report& report);

/// A hint for text that starts with a word processor's curly quote. Empty for any other text.
std::string_view advice_on_quotes(std::string_view text);

}  // namespace civrules::syntax
