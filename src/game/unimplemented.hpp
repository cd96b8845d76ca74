#pragma once

#include <vector>

#include "rules/ruleset.hpp"

namespace civrules::game {

/// The effect types and actions that a ruleset uses but the game does not implement.
struct UnimplementedFeatures {
  std::vector<EffectType> effects;
  /// Those for graphics, and for the feelings of Freeciv's computer players.
  std::vector<EffectType> cosmetic_effects;
  std::vector<ActionId> actions;
};

UnimplementedFeatures unimplemented_features(const Ruleset& rules);

}  // namespace civrules::game
