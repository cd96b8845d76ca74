#include "mechanics/tables.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/copy_of.hpp"
#include "rules/conditions/definition_tests.hpp"

namespace civrules {
namespace {

using Kind = RequirementKind;

double list_price(const ResearchRules& rules, const Tech& tech, double depth) {
  const double base = rules.base_cost;
  double price = base * depth;
  bool may_be_given = false;
  switch (rules.cost_style) {
    case TechCostStyle::civ_1_2:
    case TechCostStyle::linear: break;
    case TechCostStyle::classic_plus: may_be_given = true; [[fallthrough]];
    case TechCostStyle::classic: price = base * (1 + depth) * std::sqrt(1 + depth) / 2; break;
    case TechCostStyle::experimental_plus: may_be_given = true; [[fallthrough]];
    case TechCostStyle::experimental:
      price = base * (depth * depth / (1 + std::sqrt(std::sqrt(depth + 1))) - 0.5);
      break;
  }
  price = may_be_given && tech.cost ? *tech.cost : std::max<double>(price, rules.min_cost);
  return tech.cost_pct == 100 ? price : price * tech.cost_pct / 100;
}

/// Adds the closures and roots of the tech's prerequisites to its own. True if they grew.
bool inherit(IdVector<TechId, RulesetTables::TechFacts>& all, TechId id, const Tech& tech) {
  RulesetTables::TechFacts& facts = all[id];
  const RulesetTables::TechFacts before = facts;
  for (const TechId needed : {tech.req1, tech.req2, tech.root_req}) {
    if (needed && needed != tech_none) {
      facts.closure |= all[needed].closure;
      facts.roots |= tech.root_req == tech_none ? TechSet() : all[needed].roots;
    }
  }
  return facts.closure != before.closure || facts.roots != before.roots;
}

void add_techs(RulesetTables& tables, const Ruleset& rules) {
  for (const TechId id : rules.techs.ids()) {
    const Tech& tech = rules.techs[id];
    const bool has_root = tech.root_req && tech.root_req != tech_none;
    tables.techs.add({.closure = {id}, .roots = has_root ? TechSet{tech.root_req} : TechSet()});
    for (const TechFlag flag : values_of<TechFlag>()) {
      tables.techs_flagged[flag].set(id, tech.flags.contains(flag));
    }
  }
  for (bool grew = true; grew;) {
    grew = false;
    for (const TechId id : rules.techs.ids()) {
      grew = inherit(tables.techs, id, rules.techs[id]) || grew;
    }
  }
  for (const TechId id : rules.techs.ids()) {
    const int depth = tables.techs[id].closure.size() + (rules.techs[id].root_req == id ? 1 : 0);
    tables.techs[id].list_price = list_price(rules.research, rules.techs[id], depth);
  }
}

BuildingId first_building_in(const Condition& condition) {
  if (condition.op == Condition::Op::atom && condition.requirement.kind == Kind::building) {
    return condition.requirement.as<BuildingId>();
  }
  if (condition.op != Condition::Op::negation) {
    for (const Condition& operand : condition.operands) {
      if (const BuildingId found = first_building_in(operand)) {
        return found;
      }
    }
  }
  return {};
}

Condition player_range_part(const Condition& reqs) {
  std::vector<Condition> wide;
  for (const Condition* part : conjuncts(reqs)) {
    bool is_wide = true;
    for_each_atom(*part, [&](const Condition& atom) {
      is_wide = is_wide && atom.requirement.range >= Range::player;
    });
    if (is_wide) {
      wide.push_back(*part);
    }
  }
  return Condition::all(std::move(wide));
}

void add_buildings(RulesetTables& tables, const Ruleset& rules) {
  for (const BuildingId id : rules.buildings.ids()) {
    const Building& building = rules.buildings[id];
    tables.buildings.add({.replacement = first_building_in(building.obsolete_by),
                          .player_reqs = player_range_part(building.reqs)});
    tables.visible_buildings.set(id, building.genus == BuildingGenus::great_wonder ||
                                         building.flags.contains(BuildingFlag::visible_by_others));
  }
}

void add_extras(RulesetTables& tables, const Ruleset& rules) {
  for (const ExtraId id : rules.extras.ids()) {
    const Extra& extra = rules.extras[id];
    for (const ExtraCause cause : extra.causes) {
      tables.caused_by[cause].insert(id);
    }
    for (const ExtraRemovalCause cause : extra.removal_causes) {
      tables.removed_by[cause].insert(id);
    }
    tables.yielding_extras.set(id, extra.road || extra.resource);
    tables.hiding_extras.set(id, extra.hides_units);
    tables.outpost_extras.set(
        id, extra.base &&
                std::max({extra.base->border_sq, extra.base->vision_main_sq,
                          extra.base->vision_stealth_sq, extra.base->vision_subsurface_sq}) >= 0);
  }
  tables.huts = tables.caused_by[ExtraCause::hut] | tables.removed_by[ExtraRemovalCause::enter];
}

RulesetTables::UnitClassFacts class_facts(const Ruleset& rules, UnitClassId unit_class) {
  RulesetTables::UnitClassFacts facts{.cheapest_step = rules.movement.fragments};
  for (const ExtraId id : rules.extras.ids()) {
    const Extra& extra = rules.extras[id];
    if (extra.road && extra.native_to.contains(unit_class)) {
      facts.roads.insert(id);
      if (extra.road->move_cost > 0) {
        facts.cheapest_step = std::min(facts.cheapest_step, extra.road->move_cost);
      }
    }
  }
  return facts;
}

void index_effect(RulesetTables& tables, const Effect& effect) {
  tables.effects_used.insert(effect.type);
  if (effect.type == EffectType::output_add_tile) {
    BitSet<OutputType> outputs{OutputType::gold, OutputType::luxury, OutputType::science};
    for (const ConditionLiteral& literal : literals(effect.condition)) {
      if (literal.present && literal.requirement().kind == Kind::output_type) {
        outputs = {literal.requirement().as<OutputType>()};
      }
    }
    tables.tile_outputs |= outputs;
  } else if (effect.type >= EffectType::ss_structural && effect.type <= EffectType::ss_module) {
    if (const BuildingId part = first_building_in(effect.condition)) {
      tables.buildings[part].ship_part =
          static_cast<ShipPart>(index_of(effect.type) - index_of(EffectType::ss_structural));
    }
  }
}

void add_tile_outputs(RulesetTables& tables, const Ruleset& rules) {
  const auto add = [&](const OutputAmounts& yield) {
    for (const OutputType output : all_outputs) {
      if (output <= OutputType::trade || yield[output] != 0) {
        tables.tile_outputs.insert(output);
      }
    }
  };
  add(rules.city.min_centre_output);
  for (const Terrain& terrain : rules.terrains) {
    add(terrain.output);
  }
  for (const Extra& extra : rules.extras) {
    add(extra.resource ? extra.resource->output : OutputAmounts());
    add(extra.road ? extra.road->output_constant : OutputAmounts());
    add(extra.road ? extra.road->output_increment : OutputAmounts());
  }
}

bool is_equipped_for(const UnitType& type, ActionResult result) {
  switch (result) {
    case ActionResult::unimplemented:
    case ActionResult::permission: return false;
    case ActionResult::join_city: return type.pop_cost > 0;
    case ActionResult::bombard: return type.bombard_rate > 0 && type.attack > 0;
    case ActionResult::attack:
    case ActionResult::collect_ransom:
    case ActionResult::wipe_units: return type.attack > 0;
    case ActionResult::upgrade_unit: return static_cast<bool>(type.obsolete_by);
    case ActionResult::paradrop: return type.paradrop_range > 0;
    case ActionResult::load:
    case ActionResult::unload: return type.transport_capacity > 0;
    default: return true;
  }
}

void add_enablers(RulesetTables& tables, const Ruleset& rules) {
  tables.enablers.resize(rules.actions.size());
  tables.unit_types = IdVector<UnitTypeId, RulesetTables::UnitTypeFacts>(
      rules.unit_types.size(), {.may_do_exactly = std::vector<bool>(rules.actions.size())});
  for (const ActionEnablerId id : rules.enablers.ids()) {
    const ActionEnabler& enabler = rules.enablers[id];
    tables.enablers[enabler.action].push_back(id);
    const ActionType& action = rules.actions[enabler.action];
    const std::vector<ConditionLiteral> needs = literals(enabler.actor);
    for (const UnitTypeId type : rules.unit_types.ids()) {
      if (!is_equipped_for(rules.unit_types[type], action.result) ||
          std::ranges::any_of(needs, [&](const ConditionLiteral& each) {
            return excludes_unit_type(rules, each, type);
          })) {
        continue;
      }
      tables.unit_types[type].may_do_exactly[enabler.action.index()] = true;
      if (action.acts_as) {
        tables.unit_types[type].may_do.insert(*action.acts_as);
      }
    }
  }
}

/// Whether the requirement holds for every unit of the type that has moves and is not aboard.
bool holds_for_any_step(const Ruleset& rules, const Condition& part, UnitTypeId type) {
  const ConditionLiteral row = as_literal(part);
  if (row.atom == nullptr || row.requirement().range != Range::local) {
    return false;
  }
  const Requirement& test = row.requirement();
  if (test.kind == Kind::min_move_frags) {
    return row.present && test.value <= 1;
  }
  if (test.kind == Kind::unit_state) {
    return !row.present && test.as<UnitState>() == UnitState::transported;
  }
  return passes(rules, test, type) == row.present;
}

bool steps_freely(const Ruleset& rules, UnitTypeId type) {
  const auto always_holds = [&](const Condition& condition) {
    return std::ranges::all_of(conjuncts(condition), [&](const Condition* part) {
      return holds_for_any_step(rules, *part, type);
    });
  };
  return !rules.action_rules.moves_are_actions ||
         std::ranges::any_of(rules.enablers, [&](const ActionEnabler& enabler) {
           const ActionType& action = rules.actions[enabler.action];
           return action.result == ActionResult::move && conjuncts(enabler.target).empty() &&
                  always_holds(enabler.actor) && always_holds(action.amendments);
         });
}

void group_actions(RulesetTables& tables, const Ruleset& rules) {
  std::vector<ActionId> enabled = copy_of(rules.actions.ids());
  std::erase_if(enabled, [&](ActionId id) { return tables.enablers[id].empty(); });
  for (const ActionId id : enabled) {
    if (const auto action = rules.actions[id].acts_as) {
      tables.variants[*action].push_back(id);
    }
    for (const Activity activity : rules.actions[id].activities) {
      tables.activity_actions[activity] = id;
    }
  }
  using enum ActionResult;
  for (const ActionResult result : {conquer_extras, enter_hut, embark, disembark, move}) {
    std::ranges::copy_if(enabled, std::back_inserter(tables.step_actions),
                         [&](ActionId id) { return rules.actions[id].result == result; });
  }
}

}  // namespace

std::vector<std::string> missing_for_formulas(const Ruleset& rules) {
  std::vector<std::string> missing;
  const auto need = [&](bool present, const char* what) {
    if (!present) {
      missing.emplace_back(what);
    }
  };
  need(!rules.unit_types.empty(), "unit types");
  need(std::ranges::all_of(
           rules.unit_types,
           [](const UnitType& each) { return each.unit_class && each.hit_points > 0; }),
       "class and hit points for each unit type");
  need(!rules.techs.empty(), "techs");
  need(rules.start.government && rules.revolution_government,
       "governments to start with and for revolutions");
  need(!rules.specialists.empty(), "specialist");
  need(rules.movement.fragments > 0, "positive move_fragments");
  need(!rules.city.granary_food.empty(), "granary_food_ini");
  return missing;
}

RulesetTables::RulesetTables(const Ruleset& rules) {
  add_techs(*this, rules);
  add_buildings(*this, rules);
  add_extras(*this, rules);
  add_tile_outputs(*this, rules);
  add_enablers(*this, rules);
  group_actions(*this, rules);
  for (const UnitTypeId id : rules.unit_types.ids()) {
    unit_types[id].steps_freely = steps_freely(rules, id);
  }
  for (const UnitClassId id : rules.unit_classes.ids()) {
    classes.add(class_facts(rules, id));
  }
  for (const EffectId id : rules.effects.ids()) {
    effects_of[rules.effects[id].type].push_back(id);
  }
  for (const UnitType& type : rules.unit_types) {
    used_vision_layers.insert(type.vision_layer);
  }
  for (const Effect& effect : rules.effects) {
    index_effect(*this, effect);
  }
  for (const SpecialistId id : rules.specialists.ids()) {
    if (!default_specialist && rules.specialists[id].reqs.is_trivial()) {
      default_specialist = id;
    }
  }
  // Freeciv21 lets every specialist have requirements, but there must be a default all the same.
  default_specialist = default_specialist ? default_specialist : SpecialistId(0);
}

}  // namespace civrules
