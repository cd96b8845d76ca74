#pragma once

#include <optional>
#include <vector>

#include "load/requirements.hpp"
#include "syntax/expression.hpp"

// The conditions, factors and effects of the discovery language, with their names resolved. Each
// reports its faults, and then gives something harmless.

namespace civrules::load {

using syntax::Expression;

Condition to_condition(Loader& loader, const Expression& expression, const Origin& origin,
                       Usage usage);
Factor to_factor(Loader& loader, const Expression& expression, const Origin& origin);
/// Nothing for an effect that does nothing here. `discovery` names the outcomes of `apply:`.
std::optional<GroupEffect> to_group_effect(Loader& loader, const Expression& expression,
                                           const Origin& origin, std::string_view discovery);

/// From a string of a section file.
Condition read_condition(Loader& loader, const Fields& section, const syntax::Value& value,
                         Usage usage);
std::vector<Factor> read_factors(Loader& loader, const Fields& section, std::string_view key);

}  // namespace civrules::load
