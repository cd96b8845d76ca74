#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "author/query/spreadsheet.hpp"
#include "base/report.hpp"
#include "game/game.hpp"

namespace civrules::author {

/// Reads the table that `civrules query` is given: a header, then one question in each row, with
/// cells between tabs, commas or semicolons. A faulty cell is reported, and reads as empty. A
/// column that is left out reads as empty too.
class QueryTableReader {
 public:
  /// A column that is not among `known` gets a warning, or an error if it looks like a misspelling
  /// of one.
  QueryTableReader(const game::Game& game, FileId file, std::span<const std::string_view> known,
                   Report& report);

  /// Moves to the next row. Returns false at the end, or once too many errors have been reported.
  bool next();
  /// Whether no fault has been found in this row so far.
  bool row_is_valid() const { return report_.error_count() == errors_before_row_; }
  /// Reports an error for each of these columns that is empty in this row.
  void require(std::span<const std::string_view> columns);
  void fault(std::string_view column, std::string message);

  std::string_view text(std::string_view column) const;
  PlayerId player(std::string_view column) { return entity_by_number<PlayerId>(column, "player"); }
  CityId city(std::string_view column) { return entity_by_number<CityId>(column, "city"); }
  UnitId unit(std::string_view column) { return entity_by_number<UnitId>(column, "unit"); }
  TileId tile(std::string_view x_column, std::string_view y_column);
  /// The position of the cell's text among `names`.
  std::optional<std::size_t> one_of(std::string_view column,
                                    std::span<const std::string_view> names);

  template <class Definition>
  Id<Definition> named(std::string_view column, const DefinitionCatalog<Definition>& catalog) {
    const Id<Definition> id = catalog.find(text(column));
    if (!id && !text(column).empty()) {
      one_of(column, catalog.names());
    }
    return id;
  }

 private:
  template <class IdType>
  IdType entity_by_number(std::string_view column, std::string_view kind) {
    const std::optional<int> value = number(column);
    if (value && !game_.world.has(IdType(*value))) {
      fault(column, fmt::format("there is no {} {}", kind, *value));
      return {};
    }
    return IdType(value.value_or(-1));
  }
  std::optional<int> number(std::string_view column);
  void read_header(std::span<const std::string_view> known);
  void report_extra_column(const SheetCell& heading, std::span<const std::string_view> absent);
  bool reached_error_limit() const;
  /// Reports the cells that are under no heading, and returns whether the row holds a question.
  bool check_row();
  /// Null if the table lacks the column, or this row ends before it.
  const SheetCell* cell(std::string_view column) const;
  Span span_of(const SheetCell& cell) const;
  Span span_of(std::string_view column) const;

  const game::Game& game_;
  Report& report_;
  FileId file_;
  SheetReader rows_;
  std::vector<SheetCell> header_;
  /// The position in a row of each known column that the table has.
  std::map<std::string_view, std::size_t> positions_;
  std::vector<SheetCell> cells_;
  bool has_warned_of_unnamed_column_ = false;
  int errors_before_row_ = 0;
};

}  // namespace civrules::author
