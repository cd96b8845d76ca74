#include "ai/lore.hpp"

#include <algorithm>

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

Job job_of(const Ruleset& rules, const UnitType& type, BitSet<Action> may_do) {
  if (type.flags.contains(UnitFlag::game_loss) || type.roles.contains(UnitRole::barbarian_leader)) {
    return Job::leader;
  }
  if (may_do.contains(Action::found_city)) {
    return Job::founder;
  }
  if (type.flags.contains(UnitFlag::settlers) && type.attack == 0) {
    return Job::worker;
  }
  if (is_ferry(rules, type)) {
    return Job::ferry;
  }
  if (is_soldier(rules, type)) {
    return Job::soldier;
  }
  if (type.roles.contains(UnitRole::explorer) && type.fuel == 0) {
    return Job::scout;
  }
  if (type.flags.contains(UnitFlag::diplomat)) {
    return Job::agent;
  }
  const bool trades = may_do.intersects({Action::establish_trade_route, Action::help_wonder});
  return trades ? Job::caravan : Job::other;
}

bool same_thing(const Requirement& a, const Requirement& b) {
  return a.kind == b.kind && a.value == b.value;
}

/// Adds the outputs that the condition names, and its other parts that are not the cause.
Perk completed(Perk perk, const Condition& condition, auto&& is_cause) {
  for (const Output output : all_outputs) {
    perk.outputs.insert(output);
  }
  for (const Condition* part : conjuncts(condition)) {
    const ConditionLiteral literal = as_literal(*part);
    if (literal.atom != nullptr && literal.requirement().kind == RequirementKind::output_type) {
      const BitSet<Output> named{literal.requirement().as<Output>()};
      perk.outputs = literal.present ? perk.outputs & named : perk.outputs - named;
    } else if (literal.atom == nullptr || !is_cause(literal.requirement())) {
      perk.rest.operands.push_back(*part);
    }
  }
  return perk;
}

std::vector<Perk>* perks_of(Lore& lore, const Requirement& cause) {
  switch (cause.kind) {
    case RequirementKind::building: return &lore.buildings[cause.as<BuildingId>()];
    case RequirementKind::tech: return &lore.techs[cause.as<TechId>()].perks;
    default: return nullptr;
  }
}

bool names_government(const Requirement& requirement) {
  return requirement.kind == RequirementKind::government;
}

/// To each government under which the effect can hold. One that is kept from several must not be
/// judged by whether the present government is among them.
void add_government_perks(Lore& lore, EffectType type, int value, const Condition& condition) {
  std::vector<ConditionLiteral> causes = literals(condition);
  std::erase_if(causes,
                [](const ConditionLiteral& each) { return !names_government(each.requirement()); });
  for (const GovernmentId government : lore.governments.ids()) {
    const auto holds = [&](const ConditionLiteral& cause) {
      return (cause.requirement().as<GovernmentId>() == government) == cause.present;
    };
    if (!causes.empty() && std::ranges::all_of(causes, holds)) {
      lore.governments[government].push_back(
          completed({type, value, Range::player}, condition, names_government));
    }
  }
}

void add_perks(Lore& lore, EffectType type, int value, const Condition& condition) {
  add_government_perks(lore, type, value, condition);
  const std::vector<ConditionLiteral> causes = literals(condition);
  for (auto cause = causes.begin(); cause != causes.end(); ++cause) {
    const bool is_repeat = std::any_of(causes.begin(), cause, [&](const ConditionLiteral& earlier) {
      return same_thing(earlier.requirement(), cause->requirement());
    });
    if (std::vector<Perk>* perks = perks_of(lore, cause->requirement()); perks && !is_repeat) {
      perks->push_back(completed(
          {type, cause->present ? value : -value, cause->requirement().range}, condition,
          [&](const Requirement& part) { return same_thing(part, cause->requirement()); }));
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

void add_unlocks(Lore& lore, const Ruleset& rules) {
  for (const UnitTypeId id : rules.unit_types.ids()) {
    const UnitType& type = rules.unit_types[id];
    if (!type.tech_req || type.flags.intersects({UnitFlag::no_build, UnitFlag::barbarian_only})) {
      continue;
    }
    lore.techs[type.tech_req].units.push_back(id);
    for_each_tech_in(type.reqs, [&](TechId tech) { lore.techs[tech].units.push_back(id); });
  }
  for (const BuildingId id : rules.buildings.ids()) {
    for_each_tech_in(rules.buildings[id].reqs, [&](TechId tech) {
      lore.techs[tech].buildings.push_back(id);
      lore.techs_for[id].insert(tech);
    });
  }
  for (const GovernmentId id : rules.governments.ids()) {
    for_each_tech_in(rules.governments[id].reqs,
                     [&](TechId tech) { lore.techs[tech].governments.push_back(id); });
  }
  for (const Extra& extra : rules.extras) {
    if (extra.buildable && !extra.base) {
      for_each_tech_in(extra.reqs, [&](TechId tech) { ++lore.techs[tech].extras; });
    }
  }
}

}  // namespace

Lore::Lore(const Ruleset& rules, const RulesetTables& tables)
    : techs(rules.techs.size()),
      buildings(rules.buildings.size()),
      techs_for(rules.buildings.size()),
      governments(rules.governments.size()) {
  for (const UnitTypeId id : rules.unit_types.ids()) {
    const UnitType& type = rules.unit_types[id];
    const double stamina = static_cast<double>(type.hit_points) * type.firepower;
    const Job job = job_of(rules, type, tables.unit_types[id].may_do);
    units.add({job, type.attack * stamina, type.defense * stamina});
    types_for[job].push_back(id);
  }
  for (const Effect& effect : rules.effects) {
    add_perks(*this, effect.type, effect.value, effect.condition);
  }
  for (const EventEffect& effect : rules.event_effects) {
    if (effect.outcome && rules.outcomes[effect.outcome].kind == OutcomeKind::victory) {
      add_perks(*this, EffectType::victory, 1, effect.condition);
    }
  }
  add_unlocks(*this, rules);
}

}  // namespace civrules::ai
