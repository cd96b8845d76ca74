#pragma once

#include <optional>
#include <vector>

#include "load/requirements/requirements.hpp"
#include "syntax/expression.hpp"

// Turns parsed conditions, factors and effects of the discovery language into rules, resolving
// their names. After reporting an error, each function returns a harmless default.

namespace civrules::load {

using syntax::Expression;

Condition to_condition(Loader& loader, const Expression& expression, const SectionOrigin& origin,
                       ConditionUse usage);
Factor to_factor(Loader& loader, const Expression& expression, const SectionOrigin& origin);
/// Returns nothing for an effect that has no meaning in civrules. `discovery` is the name under
/// which the outcomes of `apply:` are recorded.
std::optional<GroupEffect> to_group_effect(Loader& loader, const Expression& expression,
                                           const SectionOrigin& origin, std::string_view discovery);

/// These parse strings in a section file, and then convert them as above.
Condition read_condition(Loader& loader, const FieldReader& section, const syntax::Value& value,
                         ConditionUse usage);
std::vector<Factor> read_factors(Loader& loader, const FieldReader& section, std::string_view key);

}  // namespace civrules::load
