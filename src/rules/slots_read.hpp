#pragma once

#include "rules/requirement.hpp"
#include "rules/slots.hpp"

namespace civrules {

/// The parts of a context that the requirement reads, not counting those that it reads through
/// other rules: a building's obsolescence, or an effect's total.
Slots slots_read(const Requirement& requirement);

}  // namespace civrules
