#include "game/unimplemented.hpp"

#include <algorithm>

#include "mechanics/tables.hpp"

namespace civrules::game {
namespace {

using EffectTypes = BitSet<EffectType, effect_type_count>;

/// The types that no mechanic asks for.
EffectTypes unread_effect_types() {
  using enum EffectType;
  return {// Presentation, and the choices of Freeciv's own computer players.
          city_image, visible_walls, wonder_visible, nation_intelligence, gain_ai_love,
          // Left to scripts, and so here to plugins.
          inspire_partisans, user_effect_1, user_effect_2, user_effect_3, user_effect_4,
          // Mechanics that the game lacks.
          no_sink_deep, nuke_improvement_pct, nuke_infrastructure_pct, unit_reachable};
}

}  // namespace

UnimplementedFeatures unimplemented_features(const Ruleset& rules) {
  const RulesetTables tables(rules);
  EffectTypes ignored = unread_effect_types() & tables.effects_used;
  for (const EventEffect& effect : rules.event_effects) {
    for_each_atom(effect.condition, [&](const Condition& atom) {
      if (atom.requirement.kind == RequirementKind::effect) {
        ignored.erase(atom.requirement.as<EffectType>());
      }
    });
  }
  UnimplementedFeatures features;
  std::ranges::copy(ignored, std::back_inserter(features.effects));
  for (const ActionId id : rules.actions.ids()) {
    if (!tables.enablers[id].empty() && rules.actions[id].result == ActionResult::unimplemented) {
      features.actions.push_back(id);
    }
  }
  return features;
}

}  // namespace civrules::game
