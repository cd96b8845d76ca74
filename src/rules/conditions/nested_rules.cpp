#include "rules/conditions/nested_rules.hpp"

#include "base/overloaded.hpp"
#include "rules/conditions/definition_tests.hpp"

namespace civrules {
namespace {

std::vector<NestedRule> flagged_buildings(const Ruleset& rules, const Requirement& test) {
  std::vector<NestedRule> buildings;
  for (const BuildingId id : rules.buildings.ids()) {
    if (test.range != Range::local && passes(rules, test, id) == true) {
      buildings.emplace_back(id);
    }
  }
  return buildings;
}

}  // namespace

std::vector<NestedRule> nested_rules(const Ruleset& rules, const Requirement& test) {
  const auto only_if = [](bool is_read, NestedRule rule) {
    return std::vector<NestedRule>(is_read ? 1 : 0, rule);
  };
  constexpr BitSet embassies{DiplomaticRelation::has_embassy, DiplomaticRelation::hosts_embassy,
                             DiplomaticRelation::has_team_embassy,
                             DiplomaticRelation::hosts_team_embassy};
  switch (info_of(test.kind).evaluates) {
    case NestedRules::obsolescence: return {test.as<BuildingId>()};
    case NestedRules::obsolescence_of_flagged: return flagged_buildings(rules, test);
    case NestedRules::culture_effects:
      if (test.range < Range::player) {
        return {EffectType::performance, EffectType::culture_pct};
      }
      return {EffectType::performance, EffectType::national_performance, EffectType::culture_pct};
    case NestedRules::embassy_effect:
      return only_if(embassies.contains(test.as<DiplomaticRelation>()), EffectType::have_embassies);
    case NestedRules::capital_effect:
      return only_if(test.as<PlayerState>() == PlayerState::has_capital, EffectType::capital_city);
    case NestedRules::goods_requirements:
      return only_if(rules.semantics.self_provided_goods &&
                         rules.goods[test.as<GoodsId>()].flags.contains(GoodsFlag::self_provided),
                     test.as<GoodsId>());
    case NestedRules::named_effect: return {test.as<EffectType>()};
    case NestedRules::nothing: break;
  }
  return {};
}

std::size_t number_of(const Ruleset& rules, NestedRule rule) {
  return std::visit(Overloaded{[](EffectType type) { return index_of(type); },
                               [](BuildingId id) { return effect_type_count + id.index(); },
                               [&](GoodsId id) {
                                 return effect_type_count + rules.buildings.size() + id.index();
                               }},
                    rule);
}

}  // namespace civrules
