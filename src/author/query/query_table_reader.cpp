#include "author/query/query_table_reader.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "load/hints.hpp"
#include "syntax/encoding.hpp"

namespace civrules::author {
namespace {

using ColumnNames = std::span<const std::string_view>;

/// Titles and empty rows may come before the header.
constexpr int rows_searched_for_header = 50;

/// Normalises a heading, so that "Unit type" becomes unit_type.
std::string column_name(std::string_view heading) {
  std::string name = lower_case(heading);
  std::ranges::replace(name, ' ', '_');
  std::ranges::replace(name, '-', '_');
  return name;
}

bool is_blank(const SheetCell& cell) {
  return cell.text.empty();
}

struct TableLayout {
  char separator = '\t';
  int rows_above_header = 0;
  std::ptrdiff_t known_columns = 0;
};

/// Finds the header and the separator: the pair under which a row names the most known columns.
TableLayout layout_of(std::string_view table, ColumnNames known) {
  const auto is_known = [&](const SheetCell& cell) {
    return std::ranges::count(known, column_name(cell.text)) > 0;
  };
  TableLayout best;
  for (const char separator : {'\t', ',', ';'}) {
    SheetReader rows(table, separator);
    for (int row = 0; row < rows_searched_for_header && !rows.at_end(); ++row) {
      if (const auto count = std::ranges::count_if(rows.take_row(), is_known);
          count > best.known_columns) {
        best = {separator, row, count};
      }
    }
  }
  return best;
}

/// A spreadsheet may show a whole number as 3.0 or 3,00. But 3.000 may be three thousand.
std::string_view without_zero_decimals(std::string_view number) {
  for (const std::string_view ending : {".0", ".00", ",0", ",00"}) {
    if (number.ends_with(ending)) {
      return number.substr(0, number.size() - ending.size());
    }
  }
  return number;
}

}  // namespace

QueryTableReader::QueryTableReader(const game::Game& game, FileId file, ColumnNames known,
                                   Report& report)
    : game_(game), report_(report), file_(file), rows_({}, '\t') {
  std::string_view table = report.sources().text(file);
  table.remove_prefix(syntax::byte_order_mark_size(table));
  const TableLayout layout = layout_of(table, known);
  rows_ = SheetReader(table, layout.separator);
  for (int row = 0; row < layout.rows_above_header; ++row) {
    const std::vector<SheetCell> cells = rows_.take_row();
    if (const auto title = std::ranges::find_if_not(cells, is_blank); title != cells.end()) {
      report_.warning(code::syntax, span_of(*title),
                      "this row is above the header, and is not read");
    }
  }
  header_ = rows_.take_row();
  if (layout.known_columns > 0) {
    read_header(known);
  } else {
    report_
        .error(code::unknown_key, span_of(header_.front()),
               "the first row must name columns, between tabs, commas or semicolons")
        .hint("the columns are {}",
              join_list(std::vector<std::string>(known.begin(), known.end()), "and"));
  }
  if (report_.has_errors()) {
    rows_ = SheetReader({}, layout.separator);
  }
}

void QueryTableReader::read_header(ColumnNames known) {
  std::vector<std::string_view> absent(known.begin(), known.end());
  std::vector<const SheetCell*> extra;
  for (std::size_t position = 0; position < header_.size() && !reached_error_limit(); ++position) {
    const SheetCell& heading = header_[position];
    const auto column = std::ranges::find(known, column_name(heading.text));
    if (column == known.end()) {
      extra.push_back(&heading);
    } else if (positions_.emplace(*column, position).second) {
      std::erase(absent, *column);
    } else {
      report_.error(code::duplicate, span_of(heading), "there is a column {} already", *column);
    }
  }
  for (const SheetCell* heading : extra) {
    if (!is_blank(*heading)) {
      report_extra_column(*heading, absent);
    }
  }
}

void QueryTableReader::report_extra_column(const SheetCell& heading, ColumnNames absent) {
  // Any single character, such as "#", would count as a misspelling of "x".
  const auto meant =
      heading.text.size() > 1 ? closest_name(column_name(heading.text), absent) : std::nullopt;
  if (meant) {
    report_.error(code::unknown_key, span_of(heading), "there is no column \"{}\"", heading.text)
        .hint("did you mean \"{}\"?", *meant);
  } else {
    report_.warning(code::unknown_key, span_of(heading),
                    "the column \"{}\" is no part of a question, and is not read", heading.text);
  }
}

bool QueryTableReader::reached_error_limit() const {
  constexpr int max_errors = 20;
  return report_.error_count() >= max_errors;
}

bool QueryTableReader::next() {
  while (!rows_.at_end() && !reached_error_limit()) {
    errors_before_row_ = report_.error_count();
    cells_ = rows_.take_row();
    if (check_row()) {
      return true;
    }
  }
  return false;
}

bool QueryTableReader::check_row() {
  for (std::size_t position = 0; position < cells_.size(); ++position) {
    const SheetCell& filled = cells_[position];
    if (is_blank(filled)) {
      continue;
    }
    if (position >= header_.size()) {
      report_.error(code::syntax, span_of(filled),
                    "this row has more cells than there are columns");
      return false;
    }
    if (is_blank(header_[position]) && !std::exchange(has_warned_of_unnamed_column_, true)) {
      report_.warning(code::unknown_key, span_of(filled), "a column with no name is not read");
    }
  }
  return std::ranges::any_of(positions_,
                             [&](const auto& column) { return !text(column.first).empty(); });
}

const SheetCell* QueryTableReader::cell(std::string_view column) const {
  const auto found = positions_.find(column);
  return found != positions_.end() && found->second < cells_.size() ? &cells_[found->second]
                                                                    : nullptr;
}

Span QueryTableReader::span_of(const SheetCell& cell) const {
  return report_.sources().span_of(file_, cell.source);
}

Span QueryTableReader::span_of(std::string_view column) const {
  const SheetCell* found = cell(column);
  const std::string_view last = cells_.back().source;
  // The fault of a missing cell points to the end of its row.
  return report_.sources().span_of(file_,
                                   found != nullptr ? found->source : last.substr(last.size()));
}

std::string_view QueryTableReader::text(std::string_view column) const {
  const SheetCell* found = cell(column);
  return found != nullptr ? found->text : std::string_view();
}

void QueryTableReader::fault(std::string_view column, std::string message) {
  report_.add(Severity::error, code::bad_value, span_of(column), std::move(message));
}

void QueryTableReader::require(std::span<const std::string_view> columns) {
  for (const std::string_view column : columns) {
    if (text(column).empty()) {
      fault(column, fmt::format("this row has no {}", column));
    }
  }
}

std::optional<int> QueryTableReader::number(std::string_view column) {
  const std::optional<std::int64_t> value = parse_integer(without_zero_decimals(text(column)));
  if (value && *value >= 0 && *value <= std::numeric_limits<int>::max()) {
    return static_cast<int>(*value);
  }
  if (!text(column).empty()) {
    fault(column, fmt::format("the column {} takes a number from 0 up", column));
  }
  return std::nullopt;
}

TileId QueryTableReader::tile(std::string_view x_column, std::string_view y_column) {
  if (text(x_column).empty() != text(y_column).empty()) {
    require(std::array{x_column, y_column});
  }
  const std::optional<int> x = number(x_column);
  const std::optional<int> y = number(y_column);
  if (!x || !y) {
    return {};
  }
  const MapGrid& grid = game_.grid();
  if (*x >= grid.width() || *y >= grid.height()) {
    fault(x_column,
          fmt::format("{},{} is off the map, which is {}x{}", *x, *y, grid.width(), grid.height()));
    return {};
  }
  return grid.tile_at({*x, *y});
}

std::optional<std::size_t> QueryTableReader::one_of(std::string_view column,
                                                    std::span<const std::string_view> names) {
  const std::string_view name = text(column);
  if (name.empty()) {
    return std::nullopt;
  }
  if (const auto found = index_of_name(names, name)) {
    return found;
  }
  report_.error(code::unknown_name, span_of(column), "no {} is named \"{}\"", column, name).advice =
      load::suggestion(name, names);
  return std::nullopt;
}

}  // namespace civrules::author
