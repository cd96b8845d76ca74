#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "load/loader.hpp"

// Requirements and lists of them, in every dialect.

namespace civrules::load {

/// What a condition is for, which decides whether it may test an Event, an Effect or a Formula.
enum class ConditionUse : std::uint8_t {
  /// An effect, an enabler or a definition's `reqs`, which may test none of them.
  standing_rule,
  /// A discovery, a target, an option or the `condition` of an event effect, which may test an
  /// Effect or a Formula.
  occasional,
  /// May test all three.
  event_effect,
};

/// The columns of a row, as the author wrote them.
struct RequirementText {
  Token type;
  Token name;
  std::optional<Token> range;
  bool survives = false;
  /// The whole row.
  Span span;
};

/// Nothing, with a diagnostic, if the row is faulty. Any variable or trait that it names must have
/// been declared.
std::optional<Requirement> resolve(const RequirementText& text, const SectionOrigin& origin);
/// As `resolve`, but first declares what an author may name without a declaration, such as a
/// variable or a trait.
std::optional<Requirement> read_requirement(RulesetLoader& loader, const RequirementText& text,
                                            const SectionOrigin& origin, ConditionUse usage);

/// The rows of a table, which must all hold.
Condition read_list(RulesetLoader& loader, const FieldReader& section, std::string_view table);
/// The rows of a table, of which one must hold.
Condition read_alternatives(RulesetLoader& loader, const FieldReader& section,
                            std::string_view table);
/// A section's `reqs`, `nreqs` and `condition`. The keys of an enabler have a prefix.
Condition read_requirements(RulesetLoader& loader, const FieldReader& section,
                            ConditionUse usage = ConditionUse::standing_rule,
                            const std::string& prefix = {});

/// A row that a dialect implies and no file writes. `key` is an id or an enumerator.
Condition implied_row(RequirementKind kind, auto key, Range range) {
  return Condition::atom(requirement_of(kind, key, range));
}
/// Makes `whole` ask for `more` as well, and keeps a list of rows flat.
void add_to(Condition& whole, Condition more);

/// The name that a comparison starts with: "visits" for "visits >= 3".
std::string_view subject_of_comparison(std::string_view text);

}  // namespace civrules::load
