#pragma once

#include <optional>
#include <string_view>

#include "load/loader.hpp"

namespace civrules::load {

/// Reads the sections that event effects refer to: outcomes, tables, targets, choices and options.
void read_outcome_sections(RulesetLoader& loader);
/// These are its parts for `[units_*]` and `[cities_*]`, `[target_*]`, and `[choice_*]` and
/// `[option_*]`. They run once the sections have their ids.
void read_outcome_tables(RulesetLoader& loader);
void read_targets(RulesetLoader& loader);
void read_choices(RulesetLoader& loader);

/// Reads the outcome of an event effect, an `[outcome_*]` or an option. Without `default_kind` the
/// section must have a type. Nothing after an error.
std::optional<Outcome> read_outcome(RulesetLoader& loader, const FieldReader& section,
                                    std::optional<OutcomeKind> default_kind = {});

/// The effect `apply: type, value` of a discovery.
struct ApplyClause {
  Token type;
  std::optional<Token> value;
  Span span;
  std::string_view discovery;
};

/// Adds the outcome to the ruleset. Nothing after an error.
OutcomeId read_applied_outcome(RulesetLoader& loader, const ApplyClause& clause,
                               const SectionOrigin& origin);

/// The key that holds the type of an effect or an outcome: `type`, or the older `name`.
std::string_view type_key(const FieldReader& section);

}  // namespace civrules::load
