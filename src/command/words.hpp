#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace civrules::command {

/// A run of bytes in one line of text.
struct ByteRange {
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// Why a line of the command language cannot be parsed. WordReader throws it.
struct CommandParseError {
  std::string message;
  std::string hint;
  ByteRange where;
};

/// One token of a line.
struct CommandWord {
  /// Without its quotes and escapes.
  std::string text;
  ByteRange where;
  bool quoted = false;
};

/// Splits a line at blanks. Double quotes join words, and `#` starts a comment. Inside quotes,
/// `\"`, `\\` and `\n` are escapes.
Result<std::vector<CommandWord>, CommandParseError> split_words(std::string_view line);

/// The text as one word: in quotes if it needs them, or would be taken for an id such as @u12.
std::string as_word(std::string_view text);

}  // namespace civrules::command
