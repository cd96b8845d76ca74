#pragma once

#include <optional>
#include <vector>

#include "load/requirements/requirements.hpp"
#include "syntax/expression.hpp"

// Turns parsed conditions, factors and effects of the discovery language into rules, resolving
// their names. After reporting an error, each function returns a harmless default.

namespace civrules::load {

using syntax::Expression;

Condition to_condition(RulesetLoader& loader, const Expression& expression,
                       const SectionOrigin& origin, ConditionUse usage);
DiscoveryFactor to_factor(RulesetLoader& loader, const Expression& expression,
                          const SectionOrigin& origin);
/// Returns nothing for an effect that has no meaning in civrules. `discovery` is the name under
/// which the outcomes of `apply:` are recorded.
std::optional<DiscoveryEffect> to_group_effect(RulesetLoader& loader, const Expression& expression,
                                               const SectionOrigin& origin,
                                               std::string_view discovery);

/// These parse strings in a section file, and then convert them as above.
Condition read_condition(RulesetLoader& loader, const FieldReader& section,
                         const syntax::EntryValue& value, ConditionUse usage);
std::vector<DiscoveryFactor> read_factors(RulesetLoader& loader, const FieldReader& section,
                                          std::string_view key);

}  // namespace civrules::load
