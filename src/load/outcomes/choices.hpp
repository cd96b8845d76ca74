#pragma once

#include "load/loader.hpp"

namespace civrules::load {

/// Reads the `[choice_*]` and `[option_*]` sections, whose ids must have been declared.
void read_choices(RulesetLoader& loader);

}  // namespace civrules::load
