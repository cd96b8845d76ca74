#pragma once

#include "load/loader.hpp"

namespace civrules::load {

/// How many rows of a kind may be present in one list. 0 for any number.
int most_present(RequirementKind kind);
/// Two of these with different names can never hold together.
bool is_exclusive(const Requirement& test);
/// Whether Freeciv sees that the two rows cannot both hold.
bool contradicts(const Ruleset& rules, const WrittenList::Row& a, const WrittenList::Row& b);

}  // namespace civrules::load
