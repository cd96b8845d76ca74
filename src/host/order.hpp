#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/situation.hpp"

namespace civrules::host {

/// One filled cell of an outcome's table. A column that holds a list has a cell for each member.
struct TableCell {
  std::size_t row = 0;
  std::string_view column;
  /// Empty for a plain number.
  std::string name;
  std::int64_t value = 0;
};

/// A delivery in a host's terms.
struct Order {
  Delivery::Status status = Delivery::Status::to_apply;
  std::string_view kind;
  /// The section that the outcome is written in, or the discovery, and where that is.
  std::string rule;
  std::string place;
  /// Empty for a discovery's own outcome.
  std::string event;
  Situation situation;
  /// The thing that the outcome names, if any.
  std::string name;
  std::int64_t amount = 0;
  /// The mistake in the rules for which it is skipped, if any.
  std::string fault;
  std::uint64_t draw = 0;
  /// By rising row, with the columns of a Freeciv save. A unit whose type goes by a role or a flag
  /// has a `candidate` for each type that has it; a random tech an `except` for each that it must
  /// not be.
  std::vector<TableCell> table;
};

Order order_of(const State& state, const Delivery& delivery);

}  // namespace civrules::host
