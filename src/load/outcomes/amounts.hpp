#pragma once

#include "rules/events/outcomes.hpp"
#include "syntax/expression.hpp"

namespace civrules::load {

/// Turns a parsed formula into an `AmountFormula`. A faulty part is reported and taken as 0.
AmountFormula to_amount(const syntax::Expression& formula, Report& report);

}  // namespace civrules::load
