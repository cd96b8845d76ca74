#include "ai/assessment/quest_rules.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

bool states_goal(const Ruleset& rules, const ConditionLiteral& row) {
  if (row.atom == nullptr || !row.present || row.requirement().kind != RequirementKind::formula) {
    return false;
  }
  const Requirement& test = row.requirement();
  const Formula& measure = rules.compared_formulas[test.as<ComparedFormulaId>()].left;
  return measure.is_word() && measure.op != Formula::Op::turn &&
         measure.op != Formula::Op::variable &&
         (test.comparison == Comparison::greater || test.comparison == Comparison::at_least);
}

/// The rules of Variable_Expired that name each variable.
IdVector<RuleVariableId, std::vector<EventEffectId>> rules_on_expiry(const Ruleset& rules) {
  IdVector<RuleVariableId, std::vector<EventEffectId>> found(rules.variables.size());
  for (const EventEffectId id : rules.event_effects.ids()) {
    const EventEffect& rule = rules.event_effects[id];
    for (const ConditionLiteral& row : literals(rule.condition)) {
      if (rule.event == id_of(Event::variable_expired) && rule.outcome && row.present &&
          row.requirement().kind == RequirementKind::variable &&
          row.requirement().range == Range::local) {
        found[row.requirement().as<RuleVariableId>()].push_back(id);
      }
    }
  }
  return found;
}

}  // namespace

std::vector<QuestRule> find_quests(const Ruleset& rules) {
  const auto failures = rules_on_expiry(rules);
  std::vector<QuestRule> quests;
  for (const EventEffectId id : rules.event_effects.ids()) {
    const EventEffect& rule = rules.event_effects[id];
    QuestRule quest{.rule = id};
    for (const Condition* part : conjuncts(rule.condition)) {
      const ConditionLiteral row = as_literal(*part);
      if (quest.goal.kind == RequirementKind::none && states_goal(rules, row)) {
        quest.goal = row.requirement();
        continue;
      }
      quest.other_requirements.operands.push_back(*part);
      if (row.atom != nullptr && row.present &&
          row.requirement().kind == RequirementKind::variable) {
        quest.timer = row.requirement();
        quest.failures = failures[row.requirement().as<RuleVariableId>()];
      }
    }
    if (rule.outcome && quest.goal.kind != RequirementKind::none && !rule.chance &&
        (quest.timer || rule.once)) {
      quests.push_back(std::move(quest));
    }
  }
  return quests;
}

}  // namespace civrules::ai
