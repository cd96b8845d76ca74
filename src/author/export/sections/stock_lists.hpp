#pragma once

#include <optional>
#include <string>
#include <vector>

#include "author/export/unsupported_rules.hpp"
#include "rules/ruleset.hpp"

// Rewrites conditions as the plain requirement lists of a stock, or unmodified, Freeciv.

namespace civrules::author {

/// One row of a requirement list of Freeciv.
struct StockRequirementRow {
  Requirement requirement;
  bool present = true;
  bool quiet = false;

  bool operator==(const StockRequirementRow& other) const {
    return requirement == other.requirement && present == other.present;
  }
};
/// A requirement list, which holds if all of its rows do.
using StockRequirementList = std::vector<StockRequirementRow>;

/// A list whose effect adds its value to the total, or subtracts it if `sign` is -1.
struct SignedRequirementList {
  StockRequirementList rows;
  int sign = 1;
};

/// The requirement's value as the ruleset's version of Freeciv spells it. Nothing if it lacks it.
std::optional<std::string> stock_value_text(const Ruleset& rules, const Requirement& test);
/// Whether that version has this requirement, with this range and value.
bool is_stock(const Ruleset& rules, const Requirement& test);
/// Adds a problem for each part of the condition that no list can express, even with markers.
void find_non_stock_parts(const Ruleset& rules, const Condition& condition,
                          ExportProblems& problems);

// These two functions add a problem if Freeciv would refuse the result.

/// Returns lists of which at least one holds exactly when the condition does.
std::vector<StockRequirementList> to_stock_lists(const Ruleset& rules, const Condition& condition,
                                                 Span place, ExportProblems& problems);
/// Returns lists under which the effect counts once even where its alternatives overlap: the signs
/// of the lists that hold sum to 1 if the effect applies, and to 0 otherwise.
std::vector<SignedRequirementList> to_signed_lists(const Ruleset& rules, const Effect& effect,
                                                   ExportProblems& problems);

}  // namespace civrules::author
