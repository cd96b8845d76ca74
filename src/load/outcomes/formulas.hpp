#pragma once

#include <optional>
#include <string_view>

#include "load/loader.hpp"

namespace civrules::load {

/// What the rules expect of a number that may be written as a formula.
struct ExpectedNumber {
  /// What messages call it.
  std::string_view noun;
  AmountRange range;
  /// False where `explain` and `odds` must know the number beforehand.
  bool may_be_random = true;
};

/// Parses a formula. A faulty part is reported and taken as 0.
Formula read_formula(RulesetLoader& loader, const syntax::LocatedString& text,
                     const SectionOrigin& origin, bool may_be_random = true);

/// Reads a number, or a formula in quotes. A constant outside the range is an error.
Formula read_number(RulesetLoader& loader, const FieldReader& section,
                    const syntax::EntryValue& value, const ExpectedNumber& expected);
/// The same for the key `expected.noun`. Nothing if it is absent.
std::optional<Formula> read_number(RulesetLoader& loader, const FieldReader& section,
                                   const ExpectedNumber& expected);

/// Reads the name column of a Formula requirement. Nothing after an error.
std::optional<Requirement> read_formula_requirement(RulesetLoader& loader, Token text,
                                                    const SectionOrigin& origin);

}  // namespace civrules::load
