#include "author/query/questions.hpp"

#include <algorithm>
#include <limits>

#include "load/names.hpp"
#include "syntax/encoding.hpp"

namespace civrules::author {

Questions::Questions(const game::Game& game, FileId file, std::span<const std::string_view> known,
                     Report& report)
    : game_(game), report_(report), file_(file), rest_(report.sources().text(file)) {
  if (rest_.starts_with(syntax::byte_order_mark)) {
    rest_.remove_prefix(syntax::byte_order_mark.size());
  }
  columns_ = take_line();
  const std::vector<std::string> names(known.begin(), known.end());
  for (const std::string_view column : columns_) {
    if (std::ranges::find(known, column) == known.end()) {
      report_
          .error(code::unknown_key, span_of(column),
                 "the first line must name columns, between tabs, and there is no column \"{}\"",
                 column)
          .hint("the columns are {}", join_list(names, "and"));
      rest_ = {};
      return;
    }
  }
}

std::vector<std::string_view> Questions::take_line() {
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  std::vector<std::string_view> cells = split(line, '\t');
  std::ranges::transform(cells, cells.begin(), trim);
  return cells;
}

bool Questions::next() {
  constexpr int faults_enough = 20;
  while (!rest_.empty() && report_.error_count() < faults_enough) {
    errors_before_row_ = report_.error_count();
    cells_ = take_line();
    if (cells_.size() > columns_.size()) {
      report_.error(code::syntax, span_of(cells_[columns_.size()]),
                    "this row has more cells than there are columns");
    } else if (!std::ranges::all_of(cells_, &std::string_view::empty)) {
      return true;
    }
  }
  return false;
}

Span Questions::span_of(std::string_view cell) const {
  return report_.sources().span_of(file_, cell);
}

std::string_view Questions::text(std::string_view column) const {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
  // Even a missing cell is a view of the file, so that a fault can point to the end of its row.
  return index < cells_.size() ? cells_[index] : cells_.back().substr(cells_.back().size());
}

void Questions::fault(std::string_view column, std::string message) {
  report_.add(Severity::error, code::bad_value, span_of(text(column)), std::move(message));
}

void Questions::require(std::span<const std::string_view> columns) {
  for (const std::string_view column : columns) {
    if (text(column).empty()) {
      fault(column, fmt::format("this row has no {}", column));
    }
  }
}

std::optional<int> Questions::number(std::string_view column) {
  const std::optional<std::int64_t> value = parse_integer(text(column));
  if (value && *value >= 0 && *value <= std::numeric_limits<int>::max()) {
    return static_cast<int>(*value);
  }
  if (!text(column).empty()) {
    fault(column, fmt::format("the column {} takes a number from 0 up", column));
  }
  return std::nullopt;
}

TileId Questions::tile(std::string_view x_column, std::string_view y_column) {
  if (text(x_column).empty() != text(y_column).empty()) {
    require(std::array{x_column, y_column});
  }
  const std::optional<int> x = number(x_column);
  const std::optional<int> y = number(y_column);
  if (!x || !y) {
    return {};
  }
  const Grid& grid = game_.grid();
  if (*x >= grid.width() || *y >= grid.height()) {
    fault(x_column,
          fmt::format("{},{} is off the map, which is {}x{}", *x, *y, grid.width(), grid.height()));
    return {};
  }
  return grid.tile_at({*x, *y});
}

std::optional<std::size_t> Questions::one_of(std::string_view column,
                                             std::span<const std::string_view> names) {
  const std::string_view name = text(column);
  if (name.empty()) {
    return std::nullopt;
  }
  const auto found =
      std::ranges::find_if(names, [&](std::string_view each) { return same_name(each, name); });
  if (found != names.end()) {
    return found - names.begin();
  }
  report_.error(code::unknown_name, span_of(name), "no {} is named \"{}\"", column, name).advice =
      load::suggestion(name, names);
  return std::nullopt;
}

}  // namespace civrules::author
