#include "command/words.hpp"

#include <algorithm>
#include <optional>

namespace civrules::command {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view word_ends = " \t\r\n#\"";
constexpr std::string_view curly_quote = "\u201C";
constexpr std::string_view no_break_space = "\u00A0";

/// `start` is at the opening quote. Nothing if it is never closed.
std::optional<CommandWord> read_quoted(std::string_view line, std::size_t start) {
  std::string text;
  for (std::size_t at = start + 1; at < line.size(); ++at) {
    if (line[at] == '"') {
      return CommandWord{std::move(text), {start, at + 1 - start}, true};
    }
    const char next = at + 1 < line.size() ? line[at + 1] : ' ';
    if (line[at] == '\\' && (next == '"' || next == '\\' || next == 'n')) {
      text += next == 'n' ? '\n' : next;
      ++at;
    } else {
      text += line[at];
    }
  }
  return std::nullopt;
}

}  // namespace

Result<std::vector<CommandWord>, CommandParseError> split_words(std::string_view line) {
  std::vector<CommandWord> words;
  std::size_t at = line.find_first_not_of(blanks);
  while (at < line.size() && line[at] != '#') {
    if (line.substr(at).starts_with(curly_quote)) {
      return CommandParseError{
          "this is a curly quote", "use a straight one: \"", {at, curly_quote.size()}};
    }
    if (line[at] != '"') {
      const std::size_t length = std::min(line.find_first_of(word_ends, at), line.size()) - at;
      if (const std::size_t space = line.substr(0, at + length).find(no_break_space, at);
          space != std::string_view::npos) {
        return CommandParseError{
            "this is a no-break space", "use a plain one", {space, no_break_space.size()}};
      }
      words.push_back({std::string(line.substr(at, length)), {at, length}});
    } else if (auto word = read_quoted(line, at)) {
      words.push_back(std::move(*word));
    } else {
      return CommandParseError{"this quote is never closed", "", {at, 1}};
    }
    at = line.find_first_not_of(blanks, at + words.back().where.length);
  }
  return words;
}

std::string as_word(std::string_view text) {
  if (!text.empty() && text.find_first_of(word_ends) == std::string_view::npos &&
      text.find(no_break_space) == std::string_view::npos && !text.starts_with(curly_quote) &&
      !text.starts_with('@')) {
    return std::string(text);
  }
  std::string word = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '\n') {
      word += '\\';
    }
    word += letter == '\n' ? 'n' : letter;
  }
  return word + '"';
}

}  // namespace civrules::command
