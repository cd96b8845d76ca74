#pragma once

#include "load/loader.hpp"

namespace civrules::load {

/// Reads the `[target_*]` sections, whose ids must have been declared.
void read_targets(RulesetLoader& loader);

}  // namespace civrules::load
