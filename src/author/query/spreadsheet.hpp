#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Tables as spreadsheets save them: CSV, with any separator.

namespace civrules::author {

/// One cell of a table that is separated by tabs, commas or semicolons.
struct SheetCell {
  /// The cell's value, without its quotes or the spaces at its ends.
  std::string text;
  /// The cell as it is written in the table.
  std::string_view source;
};

/// Takes a table apart, row by row. A cell in double quotes may hold separators, line breaks and
/// doubled quotes. Any other quote stands for itself.
class SheetReader {
 public:
  SheetReader(std::string_view table, char separator) : rest_(table), separator_(separator) {}

  bool at_end() const { return rest_.empty(); }
  /// Reads the next row, which always has at least one cell.
  std::vector<SheetCell> take_row();

 private:
  SheetCell take_cell();
  /// The length of the next cell, quotes included, if it is quoted.
  std::optional<std::size_t> quoted_length() const;
  std::size_t end_of_cell(std::size_t from) const;

  std::string_view rest_;
  char separator_;
};

/// The text as a cell of a tab-separated table: printable, and in quotes if it needs them.
std::string as_sheet_cell(std::string_view text);

}  // namespace civrules::author
