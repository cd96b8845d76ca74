#pragma once

#include <vector>

#include "rules/ruleset.hpp"

namespace civrules::game {

/// What a ruleset uses and the game does not act on.
struct Unsupported {
  std::vector<EffectType> effects;
  std::vector<ActionId> actions;
};

Unsupported unsupported_in(const Ruleset& rules);

}  // namespace civrules::game
