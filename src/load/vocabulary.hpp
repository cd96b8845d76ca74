#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "load/package.hpp"
#include "rules/actions.hpp"
#include "rules/requirement.hpp"

// Which words each dialect has, beyond what the tables of the rules say.

namespace civrules::load {

/// A term that only some dialects have.
struct DatedName {
  ValueKind kind;
  std::string_view name;
  Dialects dialects;
  /// Our name for it, if that is another.
  std::string_view means;
};

const DatedName* find_dated_name(ValueKind kind, std::string_view name);

/// Whether some dialect other than 3.0 has this flag or role built in.
bool is_flag_of_another_dialect(ValueKind family, std::string_view name);
bool is_role_of_another_dialect(std::string_view name);

/// An action of 3.1 or later.
std::optional<ActionType> later_action(std::string_view name);

/// The ranges that a dialect has a name for.
Ranges ranges_in(Dialect dialect);
/// The dialects in which a kind of requirement may have this range.
Dialects dialects_allowing(RequirementKind kind, Range range);

/// Reports it if a stock ruleset uses `what`, which only the dialects `known_to` have. False if
/// the dialect does not take it.
bool check_dialect(std::string_view what, Span span, Dialects known_to, Manner manner,
                   Severity refusal, Report& report);
/// Warns a stock ruleset that it uses one of our additions. `stock_behaviour` completes the
/// sentence "Freeciv 3.0 ...".
void note_addition(std::string_view what, std::string_view stock_behaviour, Span span,
                   Manner manner, Report& report);

}  // namespace civrules::load
