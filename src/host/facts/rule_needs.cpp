#include "host/facts/rule_needs.hpp"

#include <numeric>

#include "rules/events/rule_parts.hpp"

namespace civrules::host {

void RuleNeeds::for_each_link(const RuleReader& reader, const auto& visit) const {
  for (const RuleReader::Nested& nested : reader.nested) {
    visit(number_of(rules_, nested.rule), nested.is_wide);
  }
  for (const EventTargetId target : reader.counted) {
    visit(node_of(target), true);
  }
}

/// Gives each node its own needs, and then passes them on to the rules that lead to it.
class RuleNeeds::GraphBuilder {
 public:
  explicit GraphBuilder(RuleNeeds& graph)
      : graph_(graph), rules_(graph.rules_), users_(graph.needs_.size()) {}

  void build() {
    for (const Effect& effect : rules_.effects) {
      add(effect.type, effect.condition);
    }
    for (const BuildingId id : rules_.buildings.ids()) {
      add(id, rules_.buildings[id].obsolete_by);
    }
    for (const GoodsId id : rules_.goods.ids()) {
      add(id, rules_.goods[id].reqs);
    }
    for (const EventEffect& effect : rules_.event_effects) {
      add(effect);
    }
    for (const OutcomeId id : rules_.outcomes.ids()) {
      add(id);
    }
    for (const EventTargetId id : rules_.targets.ids()) {
      add(id);
    }
    propagate();
  }

 private:
  struct User {
    std::size_t node;
    bool is_wide;
  };

  void link(std::size_t from, std::size_t to, bool is_wide) {
    users_[to].push_back({from, is_wide});
  }

  void merge(std::size_t node, const RuleReader& reader, bool is_wide = false) {
    graph_.needs_[node] = graph_.needs_[node] | (is_wide ? reader.needs.widened() : reader.needs);
    graph_.for_each_link(reader,
                         [&](std::size_t to, bool wide) { link(node, to, wide || is_wide); });
  }

  void add(NestedRule rule, const Condition& condition) {
    RuleReader reader(rules_);
    reader.read(condition);
    merge(number_of(rules_, rule), reader);
  }

  void add(const EventEffect& effect) {
    RuleReader reader(rules_);
    reader.read(effect.condition);
    for_each_formula(effect, [&](const Formula& formula) { reader.read(formula, effect.span); });
    merge(graph_.node_of(effect.event), reader);
    link(graph_.node_of(effect.event), graph_.node_of(effect.outcome), false);
  }

  void add(EventTargetId id) {
    const EventTarget& target = rules_.targets[id];
    RuleReader reader(rules_);
    reader.read(target.condition);
    for_each_formula(target, [&](const Formula& formula) { reader.read(formula, target.span); });
    reader.read(target.by.value_or(Formula()), target.span);
    merge(graph_.node_of(id), reader);
  }

  /// An outcome with a target, and all that follows it, happens to things other than the event's.
  void add(OutcomeId id) {
    const Outcome& outcome = rules_.outcomes[id];
    const std::size_t node = graph_.node_of(id);
    const bool has_target = static_cast<bool>(outcome.target);
    const auto lead_to = [&](auto next) {
      if (next) {
        link(node, graph_.node_of(next), has_target);
      }
    };
    RuleReader reader(rules_);
    reader.note(slots_needed(outcome));
    for_each_formula(outcome,
                     [&](const Formula& each, auto&&) { reader.read(each, outcome.span); });
    reader.read(outcome.delay.value_or(Formula()), outcome.span);
    reader.read(outcome.message, outcome.span);
    reader.read(outcome.label, outcome.span);
    if (outcome.kind == OutcomeKind::choice) {
      const EventChoice& choice = rules_.choices[outcome.as<EventChoiceId>()];
      read_choice(choice, reader);
      for (const ChoiceOptionId option : choice.options) {
        lead_to(rules_.options[option].outcome);
      }
    }
    merge(node, reader, has_target);
    if (has_target) {
      graph_.needs_[node].parts |= slots_needed(rules_.targets[outcome.target]);
    }
    lead_to(outcome.target);
    lead_to(outcome.otherwise);
    std::ranges::for_each(outcome.then, lead_to);
    lead_to(outcome.kind == OutcomeKind::fire_event ? outcome.as<EventId>() : EventId());
  }

  void read_choice(const EventChoice& choice, RuleReader& reader) const {
    reader.read(choice.title, choice.span);
    reader.read(choice.text, choice.span);
    for (const ChoiceOptionId id : choice.options) {
      const ChoiceOption& option = rules_.options[id];
      reader.read(option.condition);
      reader.read(option.weight.value_or(Formula()), option.span);
      for (const MessageTemplate* text : {&option.text, &option.help, &option.closed_text}) {
        reader.read(*text, option.span);
      }
    }
  }

  /// Needs only grow, and have few bits, so this ends soon although the graph may have cycles.
  void propagate() {
    std::vector<Needs>& needs = graph_.needs_;
    std::vector<std::size_t> changed(needs.size());
    std::iota(changed.begin(), changed.end(), 0);
    while (!changed.empty()) {
      const std::size_t node = changed.back();
      changed.pop_back();
      for (const auto [user, is_wide] : users_[node]) {
        const Needs grown = needs[user] | (is_wide ? needs[node].widened() : needs[node]);
        if (std::exchange(needs[user], grown) != grown) {
          changed.push_back(user);
        }
      }
    }
  }

  RuleNeeds& graph_;
  const Ruleset& rules_;
  /// For each node, the nodes that lead to it.
  std::vector<std::vector<User>> users_;
};

RuleNeeds::RuleNeeds(const Ruleset& rules)
    : rules_(rules),
      needs_(node_of(EventTargetId(rules.targets.size()))),
      actions_(rules.actions.size()) {
  GraphBuilder(*this).build();
  for (const Effect& effect : rules.effects) {
    all_effects_ = all_effects_ | of(effect.type);
  }
  for (const ActionEnabler& enabler : rules.enablers) {
    auto& [actor, target] = actions_[enabler.action];
    actor = actor | of(enabler.actor) | of(rules.actions[enabler.action].amendments);
    target = target | of(enabler.target);
  }
  discoveries_ = gather_discoveries();
}

Needs RuleNeeds::gather_discoveries() const {
  RuleReader reader(rules_);
  Needs all;
  for (const Discovery& discovery : rules_.discoveries) {
    reader.read(discovery);
    all = all | of(id_of(Event::discovery_gained)) | of(id_of(Event::discovery_lost));
    for_each_effect(discovery, [&](const DiscoveryEffect& effect) {
      all = effect.outcome ? all | of(effect.outcome) : all;
    });
  }
  return (all | of(reader)).widened();
}

Needs RuleNeeds::of(const Condition& condition) const {
  RuleReader reader(rules_);
  reader.read(condition);
  return of(reader);
}

Needs RuleNeeds::of(const RuleReader& reader) const {
  Needs all = reader.needs;
  for_each_link(reader, [&](std::size_t node, bool is_wide) {
    all = all | (is_wide ? needs_[node].widened() : needs_[node]);
  });
  return all;
}

}  // namespace civrules::host
