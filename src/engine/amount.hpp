#pragma once

#include "base/random.hpp"
#include "engine/world.hpp"

namespace civrules {

/// Works out a formula. Every step stays within a billion either way, and dividing by 0 gives 0.
int evaluate(const World& world, const Amount& amount, const Context& context, Random& random);

}  // namespace civrules
