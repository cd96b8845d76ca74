#pragma once

#include <vector>

#include "rules/ruleset.hpp"

namespace civrules::game {

/// What a ruleset uses and the game does not act on.
struct UnimplementedFeatures {
  std::vector<EffectType> effects;
  std::vector<ActionId> actions;
};

UnimplementedFeatures unimplemented_features(const Ruleset& rules);

}  // namespace civrules::game
