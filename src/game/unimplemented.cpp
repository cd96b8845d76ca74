#include "game/unimplemented.hpp"

#include <algorithm>

#include "mechanics/tables.hpp"
#include "rules/events/rule_parts.hpp"

namespace civrules::game {
namespace {

using EffectTypes = BitSet<EffectType, effect_type_count>;

constexpr EffectTypes cosmetic_types{EffectType::city_image, EffectType::visible_walls,
                                     EffectType::gain_ai_love};

/// The types that neither a mechanic nor a script asks for.
EffectTypes unread_effect_types(const Ruleset& rules) {
  using enum EffectType;
  const EffectTypes lacking{wonder_visible, nation_intelligence, no_sink_deep};
  const EffectTypes for_scripts{inspire_partisans, user_effect_1, user_effect_2, user_effect_3,
                                user_effect_4};
  return rules.scripts.files.empty() ? lacking | for_scripts : lacking;
}

}  // namespace

UnimplementedFeatures unimplemented_features(const Ruleset& rules) {
  const RulesetTables tables(rules);
  EffectTypes ignored = unread_effect_types(rules) & tables.effects_used;
  for_each_event_condition(rules, [&](const Condition& condition) {
    for_each_atom(condition, [&](const Condition& atom) {
      if (atom.requirement.kind == RequirementKind::effect) {
        ignored.erase(atom.requirement.as<EffectType>());
      }
    });
  });
  UnimplementedFeatures features;
  std::ranges::copy(ignored, std::back_inserter(features.effects));
  std::ranges::copy(cosmetic_types & tables.effects_used,
                    std::back_inserter(features.cosmetic_effects));
  for (const ActionId id : rules.actions.ids()) {
    if (!tables.enablers[id].empty() && rules.actions[id].result == ActionResult::unimplemented) {
      features.actions.push_back(id);
    }
  }
  return features;
}

}  // namespace civrules::game
