#include "engine/masks/rule_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace civrules {
namespace {

bool same_condition(const Condition& a, const Condition& b) {
  return a.requirement == b.requirement && a.op == b.op && a.count == b.count &&
         std::ranges::equal(a.operands, b.operands, same_condition);
}

/// Adds the rule to the entry for this condition, which is created if no equal one exists.
void add_term(std::vector<RuleIndex::Term>& terms, const Condition& condition, RuleMask rule) {
  for (RuleIndex::Term& term : terms) {
    if (same_condition(*term.condition, condition)) {
      term.rules |= rule;
      return;
    }
  }
  terms.push_back({&condition, rule});
}

/// An upper bound on the magnitude of every intermediate result of contribution().
double largest_product(const Ruleset& rules, const Effect& effect) {
  const auto magnitude = [](double number) { return std::abs(number); };
  if (!effect.multiplier) {
    return magnitude(effect.value);
  }
  const Multiplier& by = rules.multipliers[effect.multiplier];
  return (std::max(magnitude(by.start), magnitude(by.stop)) + magnitude(by.offset)) *
         magnitude(by.factor) * magnitude(effect.value);
}

}  // namespace

RuleIndex::RuleIndex(const Ruleset& rules)
    : first_event_(effect_type_count), first_action_(first_event_ + rules.events.size()) {
  std::vector<std::vector<RuleSource>> groups(first_action_ + 2 * rules.actions.size());
  for (const EffectId id : rules.effects.ids()) {
    const Effect& effect = rules.effects[id];
    groups[index_of(effect.type)].push_back({id.value(), &effect.condition});
  }
  for (const EventEffectId id : rules.event_effects.ids()) {
    const EventEffect& effect = rules.event_effects[id];
    groups[first_event_ + effect.event.index()].push_back({id.value(), &effect.condition});
  }
  for (const ActionEnablerId id : rules.enablers.ids()) {
    const ActionEnabler& enabler = rules.enablers[id];
    const std::size_t actor_group = first_action_ + 2 * enabler.action.index();
    groups[actor_group].push_back({id.value(), &enabler.actor});
    groups[actor_group + 1].push_back({id.value(), &enabler.target});
  }

  for (const std::vector<RuleSource>& group : groups) {
    add_group(rules, group);
  }
  for (std::size_t chunk = 0; chunk < group_starts_[first_event_]; ++chunk) {
    add_values(rules, chunks_[chunk]);
  }
  std::array<double, effect_type_count> largest_total{};
  for (const Effect& effect : rules.effects) {
    largest_total[index_of(effect.type)] += largest_product(rules, effect);
  }
  for (const EffectTypeInfo& info : effect_types()) {
    may_wrap_[index_of(info.type)] =
        largest_total[index_of(info.type)] > std::numeric_limits<int>::max();
    if (const std::span<const Chunk> all = chunks(info.type); !all.empty()) {
      Chunk& first = first_chunks_[index_of(info.type)] = all.front();
      first.slow_path |=
          all.size() > 1 || may_wrap(info.type) ? valid_bit : first.live | first.scaled;
    }
  }
}

void RuleIndex::add_group(const Ruleset& ruleset, std::span<const RuleSource> rules) {
  while (!rules.empty()) {
    // A group is split only if no word could hold it, so that most queries read just one.
    const std::size_t count = std::min<std::size_t>(rules.size(), rules_per_word);
    if (words_.back().rules.size() + count > rules_per_word) {
      words_.emplace_back();
    }
    Chunk chunk{.word = static_cast<std::uint32_t>(words_.size() - 1),
                .first_bit = static_cast<std::uint8_t>(words_.back().rules.size())};
    for (const RuleSource& rule : rules.first(count)) {
      add_rule(ruleset, rule, chunk);
    }
    chunks_.push_back(chunk);
    rules = rules.subspan(count);
  }
  group_starts_.push_back(static_cast<std::uint32_t>(chunks_.size()));
}

void RuleIndex::add_rule(const Ruleset& ruleset, const RuleSource& rule, Chunk& chunk) {
  WordRules& word = words_.back();
  const RuleMask bit = RuleMask{1} << word.rules.size();
  word.rules.push_back(rule.id);
  chunk.rules |= bit;

  for (const Condition* term : conjuncts(*rule.condition)) {
    const auto [table, dependencies] = inputs_of(ruleset, *term);
    if (!table) {
      add_term(word.live_terms, *term, bit);
      chunk.live |= bit;
      continue;
    }
    chunk.tables |= 1U << index_of(*table);
    add_term(word.terms[index_of(*table)], *term, bit);
    for (const FactDependency& dependency : dependencies) {
      add_dependents(dependency.fact, {bit, chunk.word, *table, dependency.scope});
    }
  }
}

void RuleIndex::add_values(const Ruleset& ruleset, Chunk& chunk) {
  chunk.sums = static_cast<std::uint32_t>(sums_.size());
  std::size_t table = 0;
  for (int i = 0; i < std::popcount(chunk.rules); ++i) {
    const int bit = chunk.first_bit + i;
    const Effect& effect = ruleset.effects[EffectId(rule_at(chunk.word, bit))];
    chunk.scaled |= effect.multiplier ? RuleMask{1} << bit : 0;
    if (i % 8 == 0) {
      table = sums_.size();
      sums_.push_back(0);
    }
    // Each effect doubles its table: the subsets without it, then the same ones with it.
    for (std::size_t subset = table, end = sums_.size(); subset < end; ++subset) {
      sums_.push_back(sums_[subset] + static_cast<std::uint32_t>(effect.value));
    }
  }
}

void RuleIndex::add_dependents(WatchedFact fact, DependentRules dependents) {
  auto& by_id = dependents_[index_of(fact.kind)];
  by_id.resize(std::max(by_id.size(), fact.id + 1));
  std::vector<DependentRules>& entries = by_id[fact.id];
  // Words are filled in order, so this word's entries are the last.
  for (auto known = entries.rbegin(); known != entries.rend() && known->word == dependents.word;
       ++known) {
    if (known->table == dependents.table && known->scope == dependents.scope) {
      known->rules |= dependents.rules;
      return;
    }
  }
  entries.push_back(dependents);
}

std::span<const RuleIndex::DependentRules> RuleIndex::dependents_of(WatchedFact fact) const {
  const auto& by_id = dependents_[index_of(fact.kind)];
  return fact.id < by_id.size() ? by_id[fact.id] : std::span<const DependentRules>();
}

}  // namespace civrules
