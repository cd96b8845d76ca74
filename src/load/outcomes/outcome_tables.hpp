#pragma once

#include "load/loader.hpp"

namespace civrules::load {

/// Reads the `[units_*]` and `[cities_*]` sections into the loader's `tables`.
void read_outcome_tables(RulesetLoader& loader);

}  // namespace civrules::load
