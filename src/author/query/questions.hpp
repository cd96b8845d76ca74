#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/report.hpp"
#include "game/game.hpp"

namespace civrules::author {

/// Rows of tab-separated questions under a header. A cell that is at fault is reported, and reads
/// as empty; so does a column that is left out.
class Questions {
 public:
  /// Faults the header if it has a column that is not among `known`.
  Questions(const game::Game& game, FileId file, std::span<const std::string_view> known,
            Report& report);

  /// Moves to the next row. False at the end, or once there are faults enough.
  bool next();
  /// Whether no fault has been found in this row so far.
  bool is_sound() const { return report_.error_count() == errors_before_row_; }
  /// Faults each of these cells that is empty.
  void require(std::span<const std::string_view> columns);
  void fault(std::string_view column, std::string message);

  std::string_view text(std::string_view column) const;
  PlayerId player(std::string_view column) { return numbered<PlayerId>(column, "player"); }
  CityId city(std::string_view column) { return numbered<CityId>(column, "city"); }
  UnitId unit(std::string_view column) { return numbered<UnitId>(column, "unit"); }
  TileId tile(std::string_view x_column, std::string_view y_column);
  /// The position of the cell's text among `names`.
  std::optional<std::size_t> one_of(std::string_view column,
                                    std::span<const std::string_view> names);

  template <class Definition>
  Id<Definition> named(std::string_view column, const Catalog<Definition>& catalog) {
    const Id<Definition> id = catalog.find(text(column));
    if (!id && !text(column).empty()) {
      one_of(column, catalog.names());
    }
    return id;
  }

 private:
  template <class IdType>
  IdType numbered(std::string_view column, std::string_view kind) {
    const std::optional<int> value = number(column);
    if (value && !game_.world.has(IdType(*value))) {
      fault(column, fmt::format("there is no {} {}", kind, *value));
      return {};
    }
    return IdType(value.value_or(-1));
  }
  std::optional<int> number(std::string_view column);
  std::vector<std::string_view> take_line();
  Span span_of(std::string_view cell) const;

  const game::Game& game_;
  Report& report_;
  FileId file_;
  std::string_view rest_;
  std::vector<std::string_view> columns_;
  std::vector<std::string_view> cells_;
  int errors_before_row_ = 0;
};

}  // namespace civrules::author
