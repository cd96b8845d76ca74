#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "load/packages/package.hpp"
#include "rules/conditions/requirement.hpp"
#include "rules/definitions/actions.hpp"

// Which names each dialect has, beyond what the tables in rules/ say.

namespace civrules::load {

/// The name of an enumerator or action that only some dialects have.
struct DialectSpecificName {
  RequirementValueKind kind;
  std::string_view name;
  Dialects dialects;
  /// The name that civrules uses for it, if that differs.
  std::string_view our_name;
};

const DialectSpecificName* find_dialect_specific_name(RequirementValueKind kind,
                                                      std::string_view name);
/// All the names of one kind that only some dialects have.
std::vector<DialectSpecificName> names_of_kind(RequirementValueKind kind);

/// Whether some dialect other than 3.0 has this flag or role built in.
bool is_flag_of_another_dialect(RequirementValueKind family, std::string_view name);
bool is_role_of_another_dialect(std::string_view name);

/// The ranges that a dialect has a name for.
Ranges ranges_in(Dialect dialect);
/// The dialects in which a kind of requirement may have this range.
Dialects dialects_allowing(RequirementKind kind, Range range);

/// Reports a stock ruleset's use of `what`, which only the dialects `known_to` have. Returns false
/// if the ruleset's dialect refuses it.
bool check_dialect(std::string_view what, Span span, Dialects known_to, ReadMode mode,
                   Severity refusal, Report& report);
/// Warns a stock ruleset that it uses one of our additions. `stock_behaviour` completes the
/// sentence "Freeciv 3.0 ...".
void warn_of_extension(std::string_view what, std::string_view stock_behaviour, Span span,
                       ReadMode mode, Report& report);

}  // namespace civrules::load
