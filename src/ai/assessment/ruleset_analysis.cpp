#include "ai/assessment/ruleset_analysis.hpp"

#include <algorithm>

#include "rules/conditions/definition_tests.hpp"

namespace civrules::ai {
namespace {

bool is_native_to(const Ruleset& rules, UnitClassId unit_class, TerrainClass terrain_class) {
  return std::ranges::any_of(rules.terrains, [&](const Terrain& terrain) {
    return terrain.terrain_class == terrain_class && terrain.native_to.contains(unit_class);
  });
}

bool is_ferry(const Ruleset& rules, const UnitType& type) {
  const auto walks = [&](UnitClassId cargo) {
    return rules.unit_classes[cargo].flags.contains(UnitClassFlag::can_occupy_city) &&
           !is_native_to(rules, cargo, TerrainClass::oceanic);
  };
  return type.transport_capacity > 0 &&
         is_native_to(rules, type.unit_class, TerrainClass::oceanic) &&
         (type.roles.contains(UnitRole::ferryboat) || std::ranges::any_of(type.cargo, walks));
}

bool is_soldier(const Ruleset& rules, const UnitType& type) {
  const UnitClass& unit_class = rules.unit_classes[type.unit_class];
  return !type.flags.contains(UnitFlag::non_mil) && type.fuel == 0 && unit_class.hp_loss_pct == 0 &&
         unit_class.flags.contains(UnitClassFlag::can_occupy_city) &&
         is_native_to(rules, type.unit_class, TerrainClass::land);
}

UnitCategory category_of(const Ruleset& rules, const UnitType& type, BitSet<Action> may_do) {
  if (type.flags.contains(UnitFlag::game_loss) || type.roles.contains(UnitRole::barbarian_leader)) {
    return UnitCategory::leader;
  }
  if (may_do.contains(Action::found_city)) {
    return UnitCategory::founder;
  }
  if (type.flags.contains(UnitFlag::settlers) && type.attack == 0) {
    return UnitCategory::worker;
  }
  if (is_ferry(rules, type)) {
    return UnitCategory::ferry;
  }
  if (is_soldier(rules, type)) {
    return UnitCategory::soldier;
  }
  if (type.roles.contains(UnitRole::explorer) && type.fuel == 0) {
    return UnitCategory::scout;
  }
  if (type.flags.contains(UnitFlag::diplomat)) {
    return UnitCategory::agent;
  }
  const bool trades = may_do.intersects({Action::establish_trade_route, Action::help_wonder});
  return trades ? UnitCategory::caravan : UnitCategory::other;
}

bool same_kind_and_value(const Requirement& a, const Requirement& b) {
  return a.kind == b.kind && a.value == b.value;
}

/// Fills in the effect's outputs and other requirements from `condition`, leaving out the
/// requirements for which `is_cause` is true.
GrantedEffect with_requirements(GrantedEffect effect, const Condition& condition, auto&& is_cause) {
  for (const OutputType output : all_outputs) {
    effect.outputs.insert(output);
  }
  for (const Condition* part : conjuncts(condition)) {
    const ConditionLiteral literal = as_literal(*part);
    if (literal.atom != nullptr && literal.requirement().kind == RequirementKind::output_type) {
      const BitSet<OutputType> named{literal.requirement().as<OutputType>()};
      effect.outputs = literal.present ? effect.outputs & named : effect.outputs - named;
    } else if (literal.atom == nullptr || !is_cause(literal.requirement())) {
      effect.other_requirements.operands.push_back(*part);
    }
  }
  return effect;
}

std::vector<GrantedEffect>* effects_of(RulesetAnalysis& analysis, const Requirement& cause) {
  switch (cause.kind) {
    case RequirementKind::building: return &analysis.buildings[cause.as<BuildingId>()];
    case RequirementKind::tech: return &analysis.techs[cause.as<TechId>()].effects;
    case RequirementKind::variable:
      return compare(1, cause.comparison, cause.threshold) &&
                     !compare(0, cause.comparison, cause.threshold)
                 ? &analysis.variables[cause.as<RuleVariableId>()]
                 : nullptr;
    default: return nullptr;
  }
}

bool names_government(const Requirement& requirement) {
  return requirement.kind == RequirementKind::government;
}

/// Adds the effect to each government under which it can hold. All of its government requirements
/// are dropped, so that its worth does not depend on the present government.
void add_government_effects(RulesetAnalysis& analysis, EffectType type, int value,
                            const Condition& condition) {
  std::vector<ConditionLiteral> causes = literals(condition);
  std::erase_if(causes,
                [](const ConditionLiteral& each) { return !names_government(each.requirement()); });
  for (const GovernmentId government : analysis.governments.ids()) {
    const auto holds = [&](const ConditionLiteral& cause) {
      return (cause.requirement().as<GovernmentId>() == government) == cause.present;
    };
    if (!causes.empty() && std::ranges::all_of(causes, holds)) {
      analysis.governments[government].push_back(
          with_requirements({type, value, Range::player}, condition, names_government));
    }
  }
}

/// Adds the effect to each building that has a flag which the effect asks of a city.
void add_effects_of_flag(RulesetAnalysis& analysis, const Ruleset& rules,
                         const ConditionLiteral& cause, GrantedEffect effect) {
  // A second building with the flag changes nothing.
  effect.other_requirements.operands.push_back(Condition::negation(*cause.atom));
  for (const BuildingId building : rules.buildings.ids()) {
    if (passes(rules, cause.requirement(), building) == true) {
      analysis.buildings[building].push_back(effect);
    }
  }
}

void add_effects(RulesetAnalysis& analysis, const Ruleset& rules, EffectType type, int value,
                 const Condition& condition) {
  add_government_effects(analysis, type, value, condition);
  const std::vector<ConditionLiteral> causes = literals(condition);
  for (auto cause = causes.begin(); cause != causes.end(); ++cause) {
    const Requirement& named = cause->requirement();
    const auto is_cause = [&](const Requirement& part) { return same_kind_and_value(part, named); };
    if (std::any_of(causes.begin(), cause, [&](const ConditionLiteral& earlier) {
          return is_cause(earlier.requirement());
        })) {
      continue;
    }
    const auto granted = [&] {
      return with_requirements({type, cause->present ? value : -value, named.range}, condition,
                               is_cause);
    };
    if (std::vector<GrantedEffect>* effects = effects_of(analysis, named)) {
      effects->push_back(granted());
    } else if (named.kind == RequirementKind::building_flag && named.range != Range::local) {
      add_effects_of_flag(analysis, rules, *cause, granted());
    }
  }
}

void for_each_tech_in(const Condition& condition, auto&& visit) {
  for (const ConditionLiteral& literal : literals(condition)) {
    if (literal.present && literal.requirement().kind == RequirementKind::tech &&
        literal.requirement().range == Range::player) {
      visit(literal.requirement().as<TechId>());
    }
  }
}

void add_unlocks(RulesetAnalysis& analysis, const Ruleset& rules) {
  for (const UnitTypeId id : rules.unit_types.ids()) {
    const UnitType& type = rules.unit_types[id];
    if (!type.tech_req || type.flags.intersects({UnitFlag::no_build, UnitFlag::barbarian_only})) {
      continue;
    }
    analysis.techs[type.tech_req].units.push_back(id);
    for_each_tech_in(type.reqs, [&](TechId tech) { analysis.techs[tech].units.push_back(id); });
  }
  for (const BuildingId id : rules.buildings.ids()) {
    for_each_tech_in(rules.buildings[id].reqs, [&](TechId tech) {
      analysis.techs[tech].buildings.push_back(id);
      analysis.required_techs[id].insert(tech);
    });
  }
  for (const GovernmentId id : rules.governments.ids()) {
    for_each_tech_in(rules.governments[id].reqs,
                     [&](TechId tech) { analysis.techs[tech].governments.push_back(id); });
  }
  for (const Extra& extra : rules.extras) {
    if (extra.buildable && !extra.base) {
      for_each_tech_in(extra.reqs, [&](TechId tech) { ++analysis.techs[tech].extras; });
    }
  }
}

}  // namespace

RulesetAnalysis::RulesetAnalysis(const Ruleset& rules, const RulesetTables& tables)
    : techs(rules.techs.size()),
      buildings(rules.buildings.size()),
      required_techs(rules.buildings.size()),
      governments(rules.governments.size()),
      variables(rules.variables.size()) {
  for (const UnitTypeId id : rules.unit_types.ids()) {
    const UnitType& type = rules.unit_types[id];
    const double stamina = static_cast<double>(type.hit_points) * type.firepower;
    const UnitCategory category = category_of(rules, type, tables.unit_types[id].may_do);
    units.add({category, type.attack * stamina, type.defense * stamina});
    types_in[category].push_back(id);
  }
  for (const Effect& effect : rules.effects) {
    add_effects(*this, rules, effect.type, effect.value, effect.condition);
  }
  for (const EventEffect& effect : rules.event_effects) {
    if (effect.outcome && rules.outcomes[effect.outcome].kind == OutcomeKind::victory) {
      add_effects(*this, rules, EffectType::victory, 1, effect.condition);
    }
  }
  add_unlocks(*this, rules);
}

}  // namespace civrules::ai
