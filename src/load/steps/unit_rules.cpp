// Gives the rules for units, fights and actions the shape of the newest version. What an earlier
// version built in becomes an implied effect, or else a named field of the Ruleset.

#include <algorithm>

#include "load/dialects/later_actions.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

Condition is_action(ActionId action) {
  return Condition::all({implied_row(RequirementKind::action, action, Range::local)});
}

bool has_effect(const Ruleset& rules, EffectType type) {
  return std::ranges::any_of(
      rules.effects, [&](const Effect& effect) { return effect.type == type && !effect.plugin; });
}

bool has_move_cost_effect(const Ruleset& rules, ActionId action) {
  const Requirement wanted = requirement_of(RequirementKind::action, action, Range::local);
  return std::ranges::any_of(rules.effects, [&](const Effect& effect) {
    return effect.type == EffectType::action_success_actor_move_cost && !effect.plugin &&
           std::ranges::count(literals(effect.condition), wanted, &ConditionLiteral::requirement) >
               0;
  });
}

/// What the action costs in Freeciv 3.0, in move fragments.
int built_in_move_cost(const ActionType& action, int one_move) {
  using enum ActionResult;
  switch (action.result) {
    case establish_embassy:
    case investigate_city: return 1;
    case attack:
    case capture_units:
    case expel_unit: return one_move;
    case bombard:
    case heal_unit:
    case sabotage_unit: return every_move;
    default: return rolls_for_success(action.result) && action.acts_as ? every_move : 0;
  }
}

void imply_move_costs(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  for (const ActionId id : rules.actions.ids()) {
    const ActionType& action = rules.actions[id];
    const int cost = built_in_move_cost(action, rules.movement.fragments);
    // Freeciv21 has effects for some of these.
    if (cost == 0 || action.spends_actor ||
        (loader.mode().is(dialects::fork) && has_move_cost_effect(rules, id))) {
      continue;
    }
    loader.add_implied_effect(EffectType::action_success_actor_move_cost, cost, is_action(id));
    if (action.result == ActionResult::attack) {
      Condition attacks_once = is_action(id);
      add_to(attacks_once,
             implied_row(RequirementKind::unit_flag, UnitFlag::one_attack, Range::local));
      loader.add_implied_effect(EffectType::action_success_actor_move_cost, every_move,
                                attacks_once);
    }
  }
}

/// Freeciv21 has some of these effects, and the built-in numbers where it lacks them.
void imply_rules_of_3_0(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  const auto lacks = [&](EffectType type) {
    return !loader.mode().is(dialects::fork) || !has_effect(rules, type);
  };
  imply_move_costs(loader);
  if (lacks(EffectType::unit_shield_value_pct)) {
    for (const Action action : {Action::recycle_unit, Action::upgrade_unit}) {
      loader.add_implied_effect(EffectType::unit_shield_value_pct, -50, is_action(id_of(action)));
    }
  }
  if (lacks(EffectType::heal_unit_pct)) {
    loader.add_implied_effect(EffectType::heal_unit_pct, -75);
  }
  if (lacks(EffectType::maps_stolen_pct)) {
    loader.add_implied_effect(EffectType::maps_stolen_pct, -50);
  }
  rules.combat.built_in_fortify_pct = lacks(EffectType::fortify_defense_bonus) ? 50 : 0;
  rules.actions[id_of(Action::attack)].spends_missiles = !rules.actions.find("Suicide Attack");
  for (const ActionId id : rules.actions.ids()) {
    rules.actions[id].arrival = {};
  }
}

void imply_rules_of_3_1(RulesetLoader& loader) {
  constexpr int adjacent_tiles_sq = 2;
  if (!has_effect(loader.rules, EffectType::nuke_blast_radius_1_sq)) {
    loader.add_implied_effect(EffectType::nuke_blast_radius_1_sq, adjacent_tiles_sq);
  }
  loader.rules.combat.attacks_spare_last_citizen = true;
}

/// For most of the development of 3.1, a step needed no enabler.
bool predates_move_actions(const RulesetLoader& loader) {
  const Ruleset& rules = loader.rules;
  return loader.mode().development && rules.dialect == Dialect::v3_1 &&
         std::ranges::none_of(rules.enablers, [&](const ActionEnabler& enabler) {
           return rules.actions[enabler.action].result == ActionResult::move;
         });
}

void make_moves_actions(Ruleset& rules) {
  rules.action_rules.moves_are_actions = true;
  const ArrivalRules only_arrives{.huts = ArrivalRules::Huts::ignore,
                                  .bases = ArrivalRules::Bases::ignore,
                                  .takes_city = false,
                                  .boards = false};
  for (const Action action : {Action::paradrop_unit, Action::airlift_unit, Action::conquer_city}) {
    rules.actions[id_of(action)].arrival = only_arrives;
  }
  ArrivalRules& conquest = rules.actions[id_of(Action::conquer_city)].arrival;
  conquest.takes_city = true;
  conquest.bases = ArrivalRules::Bases::take;
}

void apply_rules_from_3_1(Ruleset& rules) {
  ActionRules& actions = rules.action_rules;
  actions.attacks_are_paid_before_escapes = false;
  actions.expelled_units_lose_their_moves = false;
  rules.combat.built_in_fortify_pct = 0;
  rules.combat.damage_reduces_bombard_rate = true;
  rules.combat.rounds_nuke_loss = true;
  rules.combat.homeless_always_weaken = false;
  for (const ActionId id : rules.actions.ids()) {
    if (ActionType& action = rules.actions[id]; action.result == ActionResult::paradrop) {
      action.arrival.boards = rules.movement.paradrop_to_transport;
    }
  }
  for (const UnitClassId id : rules.unit_classes.ids()) {
    rules.unit_classes[id].is_hard_to_shell =
        rules.unit_class_flags.is_set("NonNatBombardTgt", rules.unit_classes[id].flags);
  }
}

void apply_rules_from_3_2(Ruleset& rules) {
  rules.action_rules.attacks_collect_ransom = false;
  rules.action_rules.odds_effects_compound = false;
  rules.action_rules.effects_see_the_actor = true;
  rules.movement.cargo_has_control = false;
  for (const ExtraId id : rules.extras.ids()) {
    rules.movement.controlling_extras.set(
        id, rules.extra_flags.is_set("CauseZoC", rules.extras[id].flags));
  }
}

/// What needs one of these actions never happens if the ruleset gives it no enabler.
void apply_rules_from_3_3(Ruleset& rules) {
  const auto declared = [&](std::string_view name) {
    if (!rules.actions.find(name)) {
      rules.actions.add(*later_action(name, rules.dialect));
    }
    return rules.actions.find(name);
  };
  rules.action_rules.promotion = declared("Gain Veterancy");
  rules.action_rules.stack_escape = declared("Escape");
}

void read_rules_of_the_fork(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  loader.define(SectionTopic::extra, rules.extras, [&](const FieldReader& fields, Extra& extra) {
    const auto category = fields.string("category");
    rules.action_rules.infrastructure.set(rules.extras.find(extra.name),
                                          category && same_name(category->text, "Infra"));
  });
}

void read_combat_keys(const FieldReader& fields, CombatRules& combat) {
  fields.read("only_real_fight_makes_veteran", combat.only_real_fight_makes_veteran);
  fields.read("combat_odds_scaled_veterancy", combat.odds_scale_promotion);
  fields.read("damage_reduces_bombard_rate", combat.damage_reduces_bombard_rate);
  fields.read("low_firepower_badwallattacker", combat.low_firepower_against_walls);
  fields.read("low_firepower_pearl_harbour", combat.low_firepower_in_port);
  if (fields.mode().is(dialects::since(Dialect::v3_3))) {
    fields.read("low_firepower_pearl_harbor", combat.low_firepower_in_port);
  }
  fields.read("low_firepower_combat_bonus", combat.low_firepower_by_bonus);
  fields.read("low_firepower_nonnat_bombard", combat.low_firepower_across_shore);
  fields.read("nuke_pop_loss_pct", combat.nuke_population_loss_pct, percentage);
  fields.read("nuke_defender_survival_chance_pct", combat.nuke_survival_pct, percentage);
}

/// What 3.1 and Freeciv21 share.
void read_later_unit_rules(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  ActionRules& actions = rules.action_rules;
  actions.boarding_is_an_action = true;
  actions.nukes_need_an_enemy = false;
  actions.targeted_sabotage_hits_production = false;
  actions.incites_at_local_costs = true;
  rules.combat.has_built_in_healing = false;
  rules.combat.nuke_population_loss_pct = 49;
  for (const FieldReader& fields : loader.named_sections(RulesetPart::game, "combat_rules")) {
    read_combat_keys(fields, rules.combat);
  }
  for (const FieldReader& fields : loader.named_sections(RulesetPart::game, "civstyle")) {
    fields.read("airlift_from_always_enabled", actions.airlifts_from_any_city);
    fields.read("airlift_to_always_enabled", actions.airlifts_to_any_city);
  }
  loader.define(SectionTopic::unit_type, rules.unit_types,
                [&](const FieldReader& fields, UnitType& type) {
                  type.protects_stack = !rules.unit_flags.is_set("NeverProtects", type.flags);
                  type.moves_at_random = loader.mode().is(dialects::mainline(Dialect::v3_2)) &&
                                         rules.unit_flags.is_set("RandomMovement", type.flags);
                  fields.read("tp_defense", type.transported_defence);
                });
}

}  // namespace

void restate_unit_rules(RulesetLoader& loader) {
  const ReadMode mode = loader.mode();
  if (mode.is(dialects::mainline(Dialect::v3_1))) {
    if (!predates_move_actions(loader)) {
      make_moves_actions(loader.rules);
    }
    apply_rules_from_3_1(loader.rules);
  } else {
    imply_rules_of_3_0(loader);
  }
  if (mode.is(dialects::mainline(Dialect::v3_2))) {
    apply_rules_from_3_2(loader.rules);
  } else {
    imply_rules_of_3_1(loader);
  }
  if (mode.is(dialects::since(Dialect::v3_1))) {
    read_later_unit_rules(loader);
  }
  if (mode.is(dialects::mainline(Dialect::v3_3))) {
    apply_rules_from_3_3(loader.rules);
  }
  if (mode.is(dialects::fork)) {
    read_rules_of_the_fork(loader);
  }
}

}  // namespace civrules::load
