#include "author/query/spreadsheet.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace civrules::author {

std::vector<SheetCell> SheetReader::take_row() {
  std::vector<SheetCell> cells;
  for (bool has_more = true; has_more;) {
    cells.push_back(take_cell());
    has_more = rest_.starts_with(separator_);
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
  }
  return cells;
}

std::size_t SheetReader::end_of_cell(std::size_t from) const {
  const std::array ends{separator_, '\n'};
  return std::min(rest_.find_first_of({ends.data(), ends.size()}, from), rest_.size());
}

std::optional<std::size_t> SheetReader::quoted_length() const {
  if (!rest_.starts_with('"')) {
    return std::nullopt;
  }
  for (std::size_t at = 1; (at = rest_.find('"', at)) != std::string_view::npos; at += 2) {
    const std::size_t length = at + 1;
    if (!rest_.substr(length).starts_with('"')) {
      const bool ends_here = trim(rest_.substr(length, end_of_cell(length) - length)).empty();
      return ends_here ? std::optional(length) : std::nullopt;
    }
  }
  return std::nullopt;
}

SheetCell SheetReader::take_cell() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
  const std::optional<std::size_t> quoted = quoted_length();
  const std::size_t end = end_of_cell(quoted.value_or(0));
  const std::string_view source = trim_with_no_break_spaces(rest_.substr(0, end));
  rest_.remove_prefix(end);
  if (!quoted) {
    return {std::string(source), source};
  }
  const std::string_view inside = trim_with_no_break_spaces(source.substr(1, *quoted - 2));
  std::string text;
  for (std::size_t at = 0; at < inside.size(); at += inside[at] == '"' ? 2 : 1) {
    text += inside[at];
  }
  return {text, source};
}

std::string as_sheet_cell(std::string_view text) {
  if (!text.starts_with('"') && text.find_first_of("\t\n") == std::string_view::npos) {
    return printable(text);
  }
  std::string cell = "\"";
  for (const char letter : printable(text)) {
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell + '"';
}

}  // namespace civrules::author
