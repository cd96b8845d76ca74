#pragma once

#include "rules/conditions/context_slots.hpp"
#include "rules/conditions/requirement.hpp"

namespace civrules {

/// The parts of a context that the requirement reads, not counting those that it reads through
/// other rules: a building's obsolescence, or an effect's total.
ContextSlots slots_read(const Requirement& requirement);
/// The parts that must be filled for the requirement to be tested, in a context that has `given`.
ContextSlots slots_needed(const Requirement& requirement, ContextSlots given);
/// Whether the requirement itself looks at cities or tiles other than the context's own.
bool reads_neighbours(const Requirement& requirement);

}  // namespace civrules
