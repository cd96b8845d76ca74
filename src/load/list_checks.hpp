#pragma once

#include "load/loader.hpp"

namespace civrules::load {

/// Whether Freeciv sees that the two rows cannot both hold.
bool contradicts(const Ruleset& rules, const WrittenList::Row& a, const WrittenList::Row& b);

}  // namespace civrules::load
