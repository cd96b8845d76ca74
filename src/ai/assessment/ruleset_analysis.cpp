#include "ai/assessment/ruleset_analysis.hpp"

#include <algorithm>

#include "ai/assessment/causes.hpp"
#include "rules/conditions/definition_tests.hpp"

namespace civrules::ai {
namespace {

constexpr std::size_t most_sequels = 20;

/// Finds the things that each condition names, and tells them what they grant.
class GrantCollector {
 public:
  GrantCollector(RulesetAnalysis& analysis, const Ruleset& rules)
      : analysis_(analysis), rules_(rules) {}

  void add_effect(const Effect& effect) {
    const auto granted = [&](int value, Range range, const Condition& others) {
      return with_outputs({effect.type, value, range, effect.multiplier}, others);
    };
    for_each_cause(effect.condition, [&](Grants& grants, const Cause& cause) {
      grants.effects.push_back(granted(cause.present ? effect.value : -effect.value,
                                       cause.requirement.range, cause.others));
    });
    if (effect.multiplier) {
      analysis_.policies[effect.multiplier].push_back(
          granted(effect.value, Range::player, effect.condition));
    }
  }

  void add_event(EventEffectId id) {
    const EventEffect& rule = rules_.event_effects[id];
    is_for_event_ = true;
    for_each_cause(rule.condition, [&](Grants& grants, const Cause& cause) {
      grants.events.push_back({id, rule.outcome, GrantedEvent::Link::requirement,
                               cause.present ? 1.0 : -1.0, cause.requirement.range, cause.others,
                               is_one_off(rule, cause)});
    });
    is_for_event_ = false;
    add_counts_in_requirements(id);
    // A loop of sequels always has a delay in it.
    std::vector<OutcomeId> outcomes{rule.outcome};
    for (std::size_t next = 0; next < std::min(outcomes.size(), most_sequels); ++next) {
      const Outcome& outcome = rules_.outcomes[outcomes[next]];
      add_outcome(id, outcomes[next]);
      if (!outcome.target && !outcome.delay) {
        std::ranges::copy(outcome.then, std::back_inserter(outcomes));
      }
    }
  }

  /// Lists `thing` under each of the things that `condition` needs.
  template <class IdType>
  void add_unlocked(IdType thing, const Condition& condition, std::vector<IdType> Grants::*list) {
    for_each_cause(condition, [&](Grants& grants, const Cause& cause) {
      if (cause.present) {
        (grants.*list).push_back(thing);
      }
    });
  }

 private:
  static GrantedEffect with_outputs(GrantedEffect effect, const Condition& condition) {
    for (const OutputType output : all_outputs) {
      effect.outputs.insert(output);
    }
    for (const Condition* part : conjuncts(condition)) {
      const ConditionLiteral literal = as_literal(*part);
      if (literal.atom != nullptr && literal.requirement().kind == RequirementKind::output_type) {
        const BitSet<OutputType> named{literal.requirement().as<OutputType>()};
        effect.outputs = literal.present ? effect.outputs & named : effect.outputs - named;
      } else {
        effect.other_requirements.operands.push_back(*part);
      }
    }
    return effect;
  }

  static bool is_about_unit(const Requirement& test) {
    using enum RequirementKind;
    return test.range == Range::local && (test.kind == unit_type || test.kind == unit_flag ||
                                          test.kind == unit_class || test.kind == unit_class_flag);
  }

  bool is_one_off(const EventEffect& rule, const Cause& cause) const {
    const Requirement& test = cause.requirement;
    const Outcome& outcome = rules_.outcomes[rule.outcome];
    // A rule that clears a variable which it needs ends a quest.
    const bool ends_itself =
        outcome.kind == OutcomeKind::clear_variable &&
        std::ranges::any_of(literals(rule.condition), [&](const ConditionLiteral& row) {
          return row.present && row.requirement().kind == RequirementKind::variable &&
                 row.requirement().value == outcome.named;
        });
    return ends_itself || (is_about_unit(test) && rule.event == id_of(Event::unit_built)) ||
           (test.range == Range::local && rule.event == id_of(Event::building_built)) ||
           (test.range == Range::local && rules_.events[rule.event].topic == test.kind);
  }

  /// Gives `event` to each thing that makes one of the player's own a candidate of the target.
  void add_to_candidates(EventTargetId id, const GrantedEvent& event) {
    const EventTarget& target = rules_.targets[id];
    if (target.owners != TargetOwners::own && target.owners != TargetOwners::any) {
      return;
    }
    for_each_cause(target.condition, [&](Grants& grants, const Cause& cause) {
      GrantedEvent& added = grants.events.emplace_back(event);
      added.share *= cause.present ? 1 : -1;
      added.range = cause.requirement.range;
      added.other_requirements = Condition::all({cause.others, event.other_requirements});
    });
  }

  void add_outcome(EventEffectId rule, OutcomeId id) {
    const Outcome& outcome = rules_.outcomes[id];
    const Condition& condition = rules_.event_effects[rule].condition;
    GrantedEvent event{.rule = rule,
                       .outcome = id,
                       .link = GrantedEvent::Link::target,
                       .other_requirements = condition};
    if (outcome.target) {
      add_to_candidates(outcome.target, event);
      return;
    }
    if (outcome.kind == OutcomeKind::victory) {
      add_effect({.type = EffectType::victory, .condition = condition});
    }
    event.link = GrantedEvent::Link::amount;
    for_each_term(outcome.amount, [&](const Formula& word) {
      event.word = word;
      if (word.op == Formula::Op::count) {
        add_to_candidates(EventTargetId(word.number), event);
      } else if (word.op == Formula::Op::variable) {
        grants_of(RuleVariableId(word.number), {.comparison = Comparison::at_least, .threshold = 1})
            .events.push_back(event);
      }
    });
  }

  /// Each thing that `count(...) >= N` asks for earns its share, until there are enough.
  void add_counts_in_requirements(EventEffectId id) {
    const EventEffect& rule = rules_.event_effects[id];
    for (const ConditionLiteral& row : literals(rule.condition)) {
      const Requirement& test = row.requirement();
      const bool wants_more =
          test.comparison == Comparison::at_least || test.comparison == Comparison::greater;
      if (test.kind != RequirementKind::formula || !row.present || !wants_more) {
        continue;
      }
      const ComparedFormula& sides = rules_.compared_formulas[test.as<ComparedFormulaId>()];
      const Condition others = assuming(rule.condition, [&](const Requirement& each) {
        return each == test ? std::optional(true) : std::nullopt;
      });
      if (sides.left.op == Formula::Op::count && !sides.right) {
        add_to_candidates(
            EventTargetId(sides.left.number),
            {.rule = id,
             .outcome = rule.outcome,
             .link = GrantedEvent::Link::count_in_requirement,
             .share = 1 / std::max(1.0, static_cast<double>(test.threshold)),
             .other_requirements = Condition::all({others, Condition::negation(*row.atom)}),
             .is_one_off = is_one_off(rule, {test})});
      }
    }
  }

  Grants& grants_of(RuleVariableId variable, const Requirement& test) {
    std::vector<VariableGrants>& all = analysis_.variables[variable];
    const auto found = std::ranges::find_if(all, [&](const VariableGrants& each) {
      return each.comparison == test.comparison && each.threshold == test.threshold;
    });
    return (found != all.end() ? *found : all.emplace_back(test.comparison, test.threshold)).grants;
  }

  /// The grants of each thing that passes the test.
  std::vector<Grants*> granters_of(const Requirement& test) {
    std::vector<Grants*> found;
    const auto add_those_that_pass = [&](auto& things) {
      for (const auto id : things.ids()) {
        if (passes(rules_, test, id) == true) {
          found.push_back(&things[id]);
        }
      }
    };
    switch (test.kind) {
      case RequirementKind::building: return {&analysis_.buildings[test.as<BuildingId>()]};
      case RequirementKind::tech: return {&analysis_.techs[test.as<TechId>()]};
      case RequirementKind::discovery: return {&analysis_.discoveries[test.as<DiscoveryId>()]};
      case RequirementKind::extra: return {&analysis_.extras[test.as<ExtraId>()]};
      case RequirementKind::variable: return {&grants_of(test.as<RuleVariableId>(), test)};
      case RequirementKind::formula:
        if (const ComparedFormula& sides = rules_.compared_formulas[test.as<ComparedFormulaId>()];
            sides.left.op == Formula::Op::variable && !sides.right) {
          found.push_back(&grants_of(RuleVariableId(sides.left.number), test));
        }
        break;
      case RequirementKind::building_genus:
      case RequirementKind::building_flag:
        if (test.range != Range::local || is_for_event_) {
          add_those_that_pass(analysis_.buildings);
        }
        break;
      default:
        if (is_about_unit(test)) {
          add_those_that_pass(analysis_.unit_types);
        }
    }
    return found;
  }

  /// Credits each government under which the condition can hold, so that what a government is worth
  /// does not depend on the present one.
  void for_each_government(const Condition& condition, Cause cause, const auto& visit) {
    for (const GovernmentId government : analysis_.governments.ids()) {
      cause.present = true;
      cause.others = assuming(condition, [&](const Requirement& test) {
        return test.kind == RequirementKind::government
                   ? std::optional(test.as<GovernmentId>() == government)
                   : std::nullopt;
      });
      if (!is_never(cause.others)) {
        visit(analysis_.governments[government], cause);
      }
    }
  }

  void for_each_cause(const Condition& condition, const auto& visit) {
    for (Cause& cause : causes_in(condition)) {
      const Requirement& named = cause.requirement;
      if (named.kind == RequirementKind::government) {
        for_each_government(condition, cause, visit);
        continue;
      }
      const std::vector<Grants*> granters = granters_of(named);
      if (granters.empty()) {
        continue;
      }
      const auto given = [&](bool holds) {
        return assuming(condition, [&](const Requirement& test) {
          return names_the_same(test, named) ? std::optional(holds) : std::nullopt;
        });
      };
      cause.others = given(cause.present);
      if (Condition without = given(!cause.present); !is_never(without)) {
        cause.others = Condition::all({cause.others, Condition::negation(std::move(without))});
      }
      if (named.kind == RequirementKind::building_flag && named.range != Range::local) {
        // A second building with the flag changes nothing.
        cause.others = Condition::all({cause.others, Condition::negation(Condition::atom(named))});
      }
      for (Grants* grants : granters) {
        visit(*grants, cause);
      }
    }
  }

  RulesetAnalysis& analysis_;
  const Ruleset& rules_;
  /// Only an event has a building of its own, which a Local requirement can be about.
  bool is_for_event_ = false;
};

TechSet techs_required_by(const Condition& condition) {
  TechSet techs;
  for (const ConditionLiteral& literal : literals(condition)) {
    if (literal.present && literal.requirement().kind == RequirementKind::tech &&
        literal.requirement().range == Range::player) {
      techs.insert(literal.requirement().as<TechId>());
    }
  }
  return techs;
}

void add_unlocks(RulesetAnalysis& analysis, const Ruleset& rules, GrantCollector& collector) {
  for (const UnitTypeId id : rules.unit_types.ids()) {
    const UnitType& type = rules.unit_types[id];
    if (type.tech_req && !type.flags.intersects({UnitFlag::no_build, UnitFlag::barbarian_only})) {
      collector.add_unlocked(id, prerequisites_of(type), &Grants::units);
    }
  }
  for (const BuildingId id : rules.buildings.ids()) {
    collector.add_unlocked(id, rules.buildings[id].reqs, &Grants::buildings);
    analysis.required_techs.add(techs_required_by(rules.buildings[id].reqs));
  }
  for (const GovernmentId id : rules.governments.ids()) {
    collector.add_unlocked(id, rules.governments[id].reqs, &Grants::governments);
  }
  for (const DiscoveryId id : rules.discoveries.ids()) {
    collector.add_unlocked(id, rules.discoveries[id].gain, &Grants::discoveries);
  }
  for (const Extra& extra : rules.extras) {
    for (const TechId tech : techs_required_by(extra.reqs)) {
      analysis.techs[tech].extras += extra.buildable && !extra.base ? 1 : 0;
    }
  }
}

}  // namespace

RulesetAnalysis::RulesetAnalysis(const Ruleset& rules, const RulesetTables& tables)
    : techs(rules.techs.size()),
      buildings(rules.buildings.size()),
      governments(rules.governments.size()),
      discoveries(rules.discoveries.size()),
      variables(rules.variables.size()),
      unit_types(rules.unit_types.size()),
      extras(rules.extras.size()),
      policies(rules.multipliers.size()),
      event_rates(estimate_event_rates(rules)),
      rules_of_event(rules.events.size()),
      quests(find_quests(rules)) {
  for (const UnitTypeId id : rules.unit_types.ids()) {
    units.add(profile_of(rules, tables, id));
    types_in[units[id].category].push_back(id);
  }
  GrantCollector collector(*this, rules);
  for (const Effect& effect : rules.effects) {
    collector.add_effect(effect);
  }
  for (const EventEffectId id : rules.event_effects.ids()) {
    if (rules.event_effects[id].outcome) {
      rules_of_event[rules.event_effects[id].event].push_back(id);
      collector.add_event(id);
    }
  }
  add_unlocks(*this, rules, collector);
  for (Grants& of_type : unit_types) {
    // A unit type's strength is judged by its purpose.
    of_type.effects = {};
  }
}

}  // namespace civrules::ai
