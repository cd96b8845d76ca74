#pragma once

#include <vector>

#include "host/facts/rule_reader.hpp"

namespace civrules::host {

/// What each effect type, event and outcome of a ruleset needs, with all the rules that it leads
/// to.
///
/// Needs follow from the rules alone, and not from the course of a game. So a host learns of a fact
/// that it has forgotten at its first question, and not on the day when the answer turns on it.
class RuleNeeds {
 public:
  explicit RuleNeeds(const Ruleset& rules);

  const Needs& of(EffectType type) const { return needs_[index_of(type)]; }
  const Needs& of(EventId event) const { return needs_[node_of(event)]; }
  const Needs& of(OutcomeId outcome) const { return needs_[node_of(outcome)]; }
  /// For the action's enablers, on the actor's side and on the target's.
  const std::array<Needs, 2>& of(ActionId action) const { return actions_[action]; }
  Needs of(const Condition& condition) const;
  /// For all that the reader has read.
  Needs of(const RuleReader& reader) const;
  const Needs& of_all_effects() const { return all_effects_; }
  /// For advancing discoveries, with their outcomes and events.
  const Needs& of_discoveries() const { return discoveries_; }

 private:
  class GraphBuilder;

  // The nodes of the graph are the nested rules, then the events, the outcomes and the targets.
  std::size_t node_of(EventId id) const { return nested_rule_count(rules_) + id.index(); }
  std::size_t node_of(OutcomeId id) const {
    return node_of(EventId(rules_.events.size())) + id.index();
  }
  std::size_t node_of(EventTargetId id) const {
    return node_of(OutcomeId(rules_.outcomes.size())) + id.index();
  }
  /// Calls `visit(node, is_wide)` for each rule that the reader's rules lead to.
  void for_each_link(const RuleReader& reader, const auto& visit) const;
  Needs gather_discoveries() const;

  const Ruleset& rules_;
  std::vector<Needs> needs_;
  IdVector<ActionId, std::array<Needs, 2>> actions_;
  Needs all_effects_;
  Needs discoveries_;
};

}  // namespace civrules::host
