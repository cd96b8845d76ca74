#pragma once

#include "load/loader.hpp"

namespace civrules::load {

/// Whether two requirements of this kind and range, with different values, can never hold together.
bool is_exclusive(const Requirement& test);
/// Only wonders are tracked beyond their own city.
bool can_be_sought_at(const Building& building, Range range);
/// Whether the check in that version of Freeciv finds that the two rows cannot both hold.
bool contradicts(const Ruleset& rules, const WrittenRequirement& a, const WrittenRequirement& b,
                 Dialect version = Dialect::v3_0);

}  // namespace civrules::load
