#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace civrules::command {

/// A run of bytes in one line of text.
struct Extent {
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// What is wrong with a line.
struct Fault {
  std::string message;
  std::string hint;
  Extent where;
};

struct Word {
  /// Without its quotes and escapes.
  std::string text;
  Extent where;
  bool quoted = false;
};

/// Words split at blanks, double quotes join them, and `#` starts a comment. Inside quotes, `\"`,
/// `\\` and `\n` are escapes.
Result<std::vector<Word>, Fault> split_words(std::string_view line);

/// The text as one word: in quotes if it needs them, or would be taken for an id such as @u12.
std::string as_word(std::string_view text);

}  // namespace civrules::command
