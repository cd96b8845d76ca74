#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Tables as spreadsheets save them: CSV, with any separator.

namespace civrules::author {

struct SheetCell {
  /// Without its quotes, or blanks at its ends.
  std::string text;
  /// As it stands in the table.
  std::string_view source;
};

/// Takes a table apart, row by row. A cell in double quotes may hold separators, line breaks and
/// doubled quotes. Any other quote stands for itself.
class SheetReader {
 public:
  SheetReader(std::string_view table, char separator) : rest_(table), separator_(separator) {}

  bool at_end() const { return rest_.empty(); }
  /// It has at least one cell.
  std::vector<SheetCell> take_row();

 private:
  SheetCell take_cell();
  /// Of the next cell with its quotes, if it is in quotes.
  std::optional<std::size_t> quoted_length() const;
  std::size_t end_of_cell(std::size_t from) const;

  std::string_view rest_;
  char separator_;
};

/// The text as a cell of a tab-separated table: printable, and in quotes if it needs them.
std::string as_sheet_cell(std::string_view text);

}  // namespace civrules::author
