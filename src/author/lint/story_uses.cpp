#include "author/lint/story_uses.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "base/copy_of.hpp"
#include "rules/events/rule_parts.hpp"

namespace civrules::author::lint {
namespace {

constexpr std::string_view matches_nothing = "this target matches nothing";
constexpr std::string_view never_open = "this option is never open";

/// A table's row may need more than its kind of outcome does.
ContextSlots slots_needed_by_rows(const Outcome& outcome) {
  const auto has_self = [](const auto& rows) {
    return std::ranges::any_of(
        rows, [](const auto& row) { return row.target == OutcomeRowTarget::self; });
  };
  ContextSlots needs;
  needs.set(ContextSlot::city, has_self(outcome.cities));
  needs.set(ContextSlot::unit, has_self(outcome.units));
  return needs;
}

class StoryWalker {
 public:
  explicit StoryWalker(const Ruleset& rules) : rules_(rules) {}

  StoryUses walk() && {
    std::ranges::for_each(rules_.event_effects, [&](const EventEffect& each) { start_at(each); });
    std::ranges::for_each(rules_.discoveries, [&](const Discovery& each) { start_at(each); });
    for (; !pending_.empty(); pending_.pop_front()) {
      visit(rules_.outcomes[pending_.front().first], pending_.front().second);
    }
    // From a queue, since a row of targets that each count the next may be of any length.
    for (; !pending_targets_.empty(); pending_targets_.pop_front()) {
      read(*pending_targets_.front().first, pending_targets_.front().second);
    }
    add_unreached(rules_.targets, matches_nothing);
    add_unreached(rules_.options, never_open);
    return std::move(uses_);
  }

 private:
  void start_at(const EventEffect& effect) {
    const AvailableContext context = context_of_effect(rules_, effect);
    read_counts(effect.condition, context, effect.span);
    for_each_formula(effect, [&](const Formula& formula) { read(formula, context, effect.span); });
    if (effect.once && effect.once != OnceScope::world) {
      need({effect.once == OnceScope::city ? ContextSlot::city : ContextSlot::player}, context,
           effect.span, "\"once\"", "this effect never fires");
    }
    follow(effect.outcome, context);
  }

  void start_at(const Discovery& discovery) {
    AvailableContext context = discovery_context();
    for (const Condition* condition : {&discovery.gain, &discovery.hold, &discovery.spread}) {
      read_counts(*condition, context, discovery.span);
    }
    context.slots.insert(ContextSlot::topic);
    for_each_effect(discovery,
                    [&](const DiscoveryEffect& effect) { follow(effect.outcome, context); });
    read(discovery.gain_text, context, discovery.span);
    read(discovery.loss_text,
         {"the loss of a discovery in a people's last city",
          {ContextSlot::player, ContextSlot::topic}},
         discovery.span);
  }

  /// False if the rule has been seen in such a context.
  bool is_new(const void* rule, const AvailableContext& context) {
    return seen_.emplace(rule, context.name, copy_of(context.slots)).second;
  }

  void follow(OutcomeId id, const AvailableContext& context) {
    if (id && is_new(&rules_.outcomes[id], context)) {
      pending_.emplace_back(id, context);
    }
  }

  void visit(const Outcome& outcome, AvailableContext context) {
    if (outcome.delay) {
      read(*outcome.delay, context, outcome.span);
    }
    if (outcome.target) {
      visit(rules_.targets[outcome.target], context, outcome.span);
      context.slots = picked_slots(rules_.targets[outcome.target], context.slots);
    }
    need(slots_needed(outcome) | slots_needed_by_rows(outcome), context, outcome.span,
         fmt::format("this {}", name_of(outcome.kind)), "it is skipped");
    for_each_formula(outcome,
                     [&](const Formula& formula, auto&&) { read(formula, context, outcome.span); });
    read(outcome.message, context, outcome.span);
    read(outcome.label, context, outcome.span);
    if (outcome.audience.contains(Audience::other)) {
      need({ContextSlot::other_player}, context, outcome.span, "the audience \"Other\"",
           "that is nobody");
    }
    if (outcome.kind == OutcomeKind::choice) {
      visit(rules_.choices[outcome.as<EventChoiceId>()], context);
    }
    std::ranges::for_each(outcome.then, [&](OutcomeId next) { follow(next, context); });
    follow(outcome.otherwise, context);
  }

  /// `user` is the section that names the target.
  void visit(const EventTarget& target, const AvailableContext& context, Span user) {
    need(slots_needed(target), context, user, fmt::format("[{}]", target.section),
         "it matches nothing");
    if (is_new(&target, context)) {
      pending_targets_.emplace_back(&target, context);
    }
  }

  void read(const EventTarget& target, const AvailableContext& context) {
    for_each_formula(target, [&](const Formula& formula) { read(formula, context, target.span); });
    AvailableContext candidate = context;
    candidate.name = fmt::format("a {} that a target tests", lower_case(name_of(target.kind)));
    candidate.slots = candidate_slots(target, context.slots);
    add_condition(target, candidate, matches_nothing, target.kind == TargetKind::city);
    if (target.by) {
      read(*target.by, candidate, target.span);
    }
  }

  void visit(const EventChoice& choice, const AvailableContext& context) {
    read(choice.title, context, choice.span);
    read(choice.text, context, choice.span);
    for (const ChoiceOptionId id : choice.options) {
      const ChoiceOption& option = rules_.options[id];
      if (!is_new(&option.condition, context)) {
        continue;
      }
      // A city may change hands while the choice is open.
      add_condition(option, context, never_open, false);
      for (const MessageTemplate* text : {&option.text, &option.help, &option.closed_text}) {
        read(*text, context, option.span);
      }
      if (option.weight) {
        read(*option.weight, context, option.span);
      }
      follow(option.outcome, context);
    }
  }

  void add_condition(const auto& rule, const AvailableContext& context,
                     std::string_view consequence, bool owns_city) {
    reached_.insert(&rule.condition);
    uses_.conditions.push_back({&rule.condition, rule.span, std::string(consequence), context,
                                ConditionRole::plain, owns_city});
    read_counts(rule.condition, context, rule.span);
  }

  void add_unreached(const auto& list, std::string_view consequence) {
    for (const auto& rule : list) {
      if (!reached_.contains(&rule.condition)) {
        uses_.conditions.push_back({&rule.condition, rule.span, std::string(consequence)});
      }
    }
  }

  void need(ContextSlots needs, const AvailableContext& context, Span span, std::string what,
            std::string_view consequence) {
    if (!context.slots.includes(needs)) {
      uses_.missing_parts.push_back({needs, context, span, std::move(what), consequence});
    }
  }

  void read_counts(const Formula& formula, const AvailableContext& context, Span span) {
    for_each_counted_target(
        formula, [&](EventTargetId target) { visit(rules_.targets[target], context, span); });
  }

  void read_counts(const Condition& condition, const AvailableContext& context, Span span) {
    for_each_formula(rules_, condition,
                     [&](const Formula& side) { read_counts(side, context, span); });
  }

  void read(const Formula& formula, const AvailableContext& context, Span span) {
    read_counts(formula, context, span);
    for_each_term(formula, [&](const Formula& term) {
      if (term.is_word()) {
        need(info_of(term).needs, context, span, fmt::format("\"{}\"", info_of(term).name),
             "it is 0");
      }
    });
  }

  void read(const MessageTemplate& text, const AvailableContext& context, Span span) {
    for (const MessageSegment& part : text) {
      if (part.placeholder) {
        need(slots_to_fill(*part.placeholder), context, span,
             fmt::format("{{{}}}", name_of(*part.placeholder)), "the message has a gap");
      }
    }
  }

  const Ruleset& rules_;
  StoryUses uses_;
  std::deque<std::pair<OutcomeId, AvailableContext>> pending_;
  std::deque<std::pair<const EventTarget*, AvailableContext>> pending_targets_;
  std::set<std::tuple<const void*, std::string, std::vector<ContextSlot>>> seen_;
  std::set<const Condition*> reached_;
};

}  // namespace

StoryUses story_uses_of(const Ruleset& rules) {
  return StoryWalker(rules).walk();
}

}  // namespace civrules::author::lint
