#pragma once

#include <optional>
#include <string>
#include <vector>

#include "author/export/refusals.hpp"
#include "rules/ruleset.hpp"

// Rewrites conditions as the plain requirement lists of a stock, or unmodified, Freeciv 3.0.

namespace civrules::author {

/// One row of such a list.
struct StockRow {
  Requirement requirement;
  bool present = true;
  bool quiet = false;

  bool operator==(const StockRow& other) const {
    return requirement == other.requirement && present == other.present;
  }
};
using StockList = std::vector<StockRow>;

/// A list that adds to a total, or with a `sign` of -1 takes from it.
struct SignedList {
  StockList rows;
  int sign = 1;
};

/// Whether Freeciv 3.0 takes it as a row of a list.
bool is_stock(const Requirement& requirement);
/// Adds an obstacle for each part of the condition that no list of Freeciv 3.0 can hold.
void find_foreign_parts(const Ruleset& rules, const Condition& condition, Obstacles& obstacles);

// These two add an obstacle at `place` if Freeciv would refuse the result.

/// Lists of which at least one holds exactly when the condition does.
std::vector<StockList> alternatives_of(const Ruleset& rules, const Condition& condition, Span place,
                                       Obstacles& obstacles);
/// Lists such that the signs of those that hold come to 1 if the effect applies, and else to 0.
std::vector<SignedList> counted_once(const Ruleset& rules, const Effect& effect,
                                     Obstacles& obstacles);

}  // namespace civrules::author
