#include "author/export/left_out_rules.hpp"

#include <fmt/core.h>

#include "rules/events/rule_parts.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

/// Adds the outcome, and all that it may lead to.
void add_reached(const Ruleset& rules, OutcomeId first, std::set<OutcomeId>& reached) {
  std::vector<OutcomeId> pending{first};
  while (!pending.empty()) {
    const OutcomeId id = pending.back();
    pending.pop_back();
    if (!id || !reached.insert(id).second) {
      continue;
    }
    const Outcome& outcome = rules.outcomes[id];
    pending.insert(pending.end(), outcome.then.begin(), outcome.then.end());
    pending.push_back(outcome.otherwise);
    if (outcome.kind == OutcomeKind::choice) {
      for (const ChoiceOptionId option : rules.choices[outcome.as<EventChoiceId>()].options) {
        pending.push_back(rules.options[option].outcome);
      }
    }
  }
}

/// Whether the test can only become true as more is given.
bool asks_for_presence(const Requirement& test) {
  return test.comparison >= Comparison::greater ||
         (test.comparison == Comparison::not_equal && test.threshold == 0);
}

}  // namespace

void LeftOutRules::find_consequences() {
  changes_.clear();
  std::set<OutcomeId> kept;
  std::set<OutcomeId> lost;
  for (const EventEffectId id : rules_.event_effects.ids()) {
    add_reached(rules_, rules_.event_effects[id].outcome, effects.contains(id) ? lost : kept);
  }
  for (const DiscoveryId id : rules_.discoveries.ids()) {
    note(id);
    for_each_effect(rules_.discoveries[id], [&](const DiscoveryEffect& effect) {
      add_reached(rules_, effect.outcome, discoveries.contains(id) ? lost : kept);
    });
  }
  lost.insert(kept.begin(), kept.end());
  for (const OutcomeId id : lost) {
    note(rules_.outcomes[id], kept.contains(id));
  }
}

void LeftOutRules::note(RequirementValueKind kind, int id, bool gives, bool is_kept) {
  Changes& changes = changes_[{kind, id}];
  changes.is_given |= gives && is_kept;
  (gives ? changes.lost_a_giver : changes.lost_another_change) |= !is_kept;
}

void LeftOutRules::note(const Outcome& outcome, bool is_kept) {
  const bool may_lower =
      outcome.kind == OutcomeKind::clear_variable ||
      outcome.kind == OutcomeKind::remove_discovery ||
      (outcome.kind == OutcomeKind::add_variable && possible_values(outcome.amount).min < 0);
  switch (info_of(outcome.kind).value) {
    case OutcomeValue::variable:
      return note(RequirementValueKind::variable, outcome.named, !may_lower, is_kept);
    case OutcomeValue::discovery:
      return note(RequirementValueKind::discovery, outcome.named, !may_lower, is_kept);
    case OutcomeValue::event:
      return note(RequirementValueKind::event, outcome.named, true, is_kept);
    // A player can also come by these without any event.
    case OutcomeValue::building:
    case OutcomeValue::tech_or_count:
    case OutcomeValue::extra: {
      const OutcomePostcondition& after = info_of(outcome.kind).postcondition;
      note(info_of(after.kind).value, outcome.named, true, true);
      return note(info_of(after.kind).value, outcome.named, after.present, is_kept);
    }
    default: break;
  }
}

void LeftOutRules::note(DiscoveryId id) {
  const Discovery& discovery = rules_.discoveries[id];
  const bool is_kept = !discoveries.contains(id);
  if (!is_kept) {
    note(RequirementValueKind::discovery, id.value(), false, false);
  } else if (discovery.gain.op != Condition::Op::any || !discovery.gain.operands.empty()) {
    note(RequirementValueKind::discovery, id.value(), true, true);
  }
  for_each_effect(discovery, [&](const DiscoveryEffect& effect) {
    const bool gives = effect.kind == DiscoveryEffect::Kind::add_knowledge ||
                       effect.kind == DiscoveryEffect::Kind::add_trait;
    if (effect.knowledge) {
      note(RequirementValueKind::knowledge, effect.knowledge.value(), gives, is_kept);
    } else if (effect.trait) {
      note(RequirementValueKind::trait, effect.trait.value(), gives, is_kept);
    }
  });
}

void LeftOutRules::check(const Requirement& test, bool wanted, Span place,
                         ExportProblems& problems) const {
  const auto found = changes_.find({info_of(test.kind).value, test.value});
  if (found == changes_.end()) {
    return;
  }
  const Changes& changes = found->second;
  const bool is_only_rarer = changes.is_given && wanted && asks_for_presence(test);
  if (changes.lost_another_change || (changes.lost_a_giver && !is_only_rarer)) {
    problems.push_back({place, fmt::format("the {} \"{}\" depends on a rule that is left out",
                                           name_of(test.kind), value_text(rules_, test))});
  }
}

void LeftOutRules::check(const Condition& condition, ExportProblems& problems, bool wanted) const {
  if (condition.op == Condition::Op::atom) {
    check(condition.requirement, wanted, condition.span, problems);
  }
  for (const Condition& operand : condition.operands) {
    check(operand, problems, wanted != (condition.op == Condition::Op::negation));
  }
}

}  // namespace civrules::author
