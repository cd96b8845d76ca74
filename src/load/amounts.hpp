#pragma once

#include "rules/outcomes.hpp"
#include "syntax/expression.hpp"

namespace civrules::load {

/// Resolves the names of a formula. After reporting a fault, it gives something harmless.
Amount to_amount(const syntax::Expression& formula, Report& report);

}  // namespace civrules::load
