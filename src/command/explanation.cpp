#include "command/explanation.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "command/story_explanation.hpp"
#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/explain.hpp"
#include "engine/discoveries/cells.hpp"
#include "engine/events/choices.hpp"
#include "engine/events/formula_value.hpp"
#include "game/command/subject.hpp"
#include "game/turn.hpp"
#include "mechanics/city/buildable.hpp"
#include "rules/wording.hpp"

namespace civrules::command {
namespace {

using game::CommandSubject;
using game::Game;

std::vector<ExplanationReason> as_causes(const std::vector<UnmetCondition>& reasons) {
  std::vector<ExplanationReason> causes;
  causes.reserve(reasons.size());
  for (const UnmetCondition& reason : reasons) {
    causes.push_back({reason.text, reason.condition->span});
  }
  return causes;
}

std::string value_text(const Ruleset& rules, const Outcome& outcome) {
  if (const std::string_view name = value_name(rules, outcome); !name.empty()) {
    return std::string(name);
  }
  const bool is_plain = takes_amount(outcome.kind) && outcome.amount.op == Formula::Op::number;
  return is_plain ? std::to_string(outcome.amount.number) : "";
}

/// The units, cities or players for which an event that supplies `parts` could fire.
std::vector<CommandSubject> subjects_with(const Game& game, ContextSlots parts) {
  std::vector<CommandSubject> subjects;
  for (const PlayerId player : game.world.players()) {
    if (parts.contains(ContextSlot::unit)) {
      for (const UnitId unit : game.player(player).units) {
        subjects.push_back({.unit = unit});
      }
    } else if (parts.contains(ContextSlot::city)) {
      for (const CityId city : game.player(player).cities) {
        subjects.push_back({.city = city});
      }
    } else {
      subjects.push_back({.player = player});
    }
  }
  return subjects;
}

/// A visitor of QuestionTarget that explains each kind of target.
class RuleExplainer {
 public:
  RuleExplainer(const Game& game, const RulesQuestion& question)
      : game_(game), rules_(game.rules()), context_(question.context), where_(question.where) {}

  Explanation operator()(EffectType type) const {
    Explanation explanation{fmt::format("{} for {} is {}", name_of(type), where_, total_text(type)),
                            effect_total(game_.world, type, context_)};
    for (const EffectContribution& share : explain_effect(game_.world, type, context_)) {
      explanation.evaluations.push_back(evaluate_rule(share.effect));
    }
    if (explanation.evaluations.empty()) {
      explanation.summary += ", since no rule has that type";
    } else if (info_of(type).context.contains(ContextSlot::output) && !context_.output) {
      explanation.summary += ", but the game asks it of one output: add one, such as food";
    }
    return explanation;
  }

  Explanation operator()(EffectId id) const {
    const RuleEvaluation only = evaluate_rule(id);
    const EffectType type = rules_.effects[id].type;
    return {fmt::format("{} {} for {}, where {} is {}", only.name,
                        only.applies ? "applies" : "does not apply", where_, name_of(type),
                        total_text(type)),
            std::nullopt,
            {only}};
  }

  Explanation operator()(EventId event) const {
    const auto names = event_effect_names(rules_);
    Explanation explanation;
    for (const EventEffectId id : names.ids()) {
      if (rules_.event_effects[id].event == event) {
        explanation.evaluations.push_back(evaluate_rule(id, names[id]));
      }
    }
    const auto& evaluations = explanation.evaluations;
    explanation.summary =
        evaluations.empty()
            ? fmt::format("No rule waits for {}", rules_.events[event].name)
            : fmt::format("{} for {} could fire {} of its {}", rules_.events[event].name, where_,
                          std::ranges::count(evaluations, true, &RuleEvaluation::applies),
                          counted(std::ssize(evaluations), "rule"));
    return explanation;
  }

  Explanation operator()(EventEffectId id) const {
    const RuleEvaluation only = evaluate_rule(id, event_effect_names(rules_)[id]);
    const EventId event = rules_.event_effects[id].event;
    const std::int64_t occasions = game_.events.times_fired(event);
    const std::string past = occasions == 0 ? ""
                                            : fmt::format("; so far it has fired on {} of {}",
                                                          game_.events.times_fired(id), occasions);
    std::vector<RuleEvaluation> all;
    if (only.applies) {
      all = evaluate_story(game_, rules_.event_effects[id].outcome, context_);
    }
    all.insert(all.begin(), only);
    return {fmt::format("{} {} on {} for {}{}", only.name,
                        only.applies ? "could fire" : "would not fire", rules_.events[event].name,
                        where_, past),
            std::nullopt, std::move(all)};
  }

  Explanation operator()(EventTargetId id) const {
    return {fmt::format("For {}, {}", where_, pick_summary(game_, id, context_)), std::nullopt,
            evaluate_candidates(game_, id, context_)};
  }

  Explanation operator()(EventChoiceId id) const {
    const EventChoice& choice = rules_.choices[id];
    const Context context = context_of_option(game_, choice.options.front(), context_);
    Explanation explanation;
    for (const ChoiceOptionId option : choice.options) {
      explanation.evaluations.push_back(evaluate_option(game_, option, context));
    }
    const ChoiceOptionId usual = default_option(game_.world, choice, context);
    explanation.summary =
        usual ? fmt::format("For {}, {} takes {} if it gets no answer", where_, choice.section,
                            rules_.options[usual].section)
              : fmt::format("For {}, {} has no open option", where_, choice.section);
    return explanation;
  }

  Explanation operator()(ChoiceOptionId id) const {
    const RuleEvaluation only = evaluate_option(game_, id, context_of_option(game_, id, context_));
    return {fmt::format("{} {} for {}", only.name, only.verdict, where_), std::nullopt, {only}};
  }

  Explanation operator()(DiscoveryId id) const {
    const Discovery& discovery = rules_.discoveries[id];
    const bool held = game_.city(context_.city).group.discoveries[id].held;
    RuleEvaluation only =
        evaluate_condition(discovery.name, discovery.span, held ? discovery.hold : discovery.gain);
    if (held) {
      only.verdict = only.applies ? "is kept" : "will be lost at the end of the turn";
    } else if (const DiscoveryId rival = kept_out_by(rules_, game_.city(context_.city).group, id)) {
      only.applies = false;
      only.verdict = "is kept out by " + rules_.discoveries[rival].name;
    } else if (discovery.gain.op == Condition::Op::any && discovery.gain.operands.empty()) {
      only.obstacles = unmet_parts(game_.world, discovery.spread, context_);
      only.verdict = only.obstacles.empty() ? "comes only from a neighbour or an outcome"
                                            : "cannot spread to it";
    } else {
      only.verdict = only.applies ? due_text(id) : "cannot be gained";
    }
    return {fmt::format("{} {} {}{}", where_, held ? "has" : "lacks", discovery.name,
                        held ? "" : teachers_text(id)),
            std::nullopt,
            {only}};
  }

  Explanation operator()(BuildItem item) const {
    Context context = context_;
    context.unit_type = item.unit;
    const NamedDefinition& named =
        item.unit ? static_cast<const NamedDefinition&>(rules_.unit_types[item.unit])
                  : rules_.buildings[item.building];
    const Condition& reqs =
        item.unit ? rules_.unit_types[item.unit].reqs : rules_.buildings[item.building].reqs;
    const std::optional<Obstacle> obstacle = build_obstacle(game_, context.city, item);
    const RuleEvaluation only{.name = named.name,
                              .span = named.span,
                              .applies = !obstacle,
                              .verdict = obstacle ? "cannot be built" : "can be built",
                              .obstacles = unmet_parts(game_.world, reqs, context)};
    return {fmt::format("{} {} build {}{}{}", where_, obstacle ? "cannot" : "can", game_.name(item),
                        obstacle ? ": " : "", obstacle ? obstacle->english : ""),
            std::nullopt,
            {only}};
  }

 private:
  /// The effect's exact total, with a note if this game or Freeciv would use another figure.
  std::string total_text(EffectType type) const {
    const double exact = exact_effect(game_.world, type, context_);
    std::string text = fmt::format("{:.0f}", exact);
    if (std::abs(exact) > max_effect) {
      text += fmt::format(", beyond the game's limit of {}", max_effect);
    }
    if (const int wrapped = game_.world.effect(type, context_); wrapped != exact) {
      text += fmt::format(" (in Freeciv's 32 bits it is {})", wrapped);
    }
    return text;
  }

  RuleEvaluation evaluate_condition(std::string name, Span span, const Condition& condition) const {
    std::vector<ExplanationReason> obstacles = unmet_parts(game_.world, condition, context_);
    const bool applies = obstacles.empty();
    return {.name = std::move(name),
            .span = span,
            .applies = applies,
            .obstacles = std::move(obstacles)};
  }

  RuleEvaluation evaluate_rule(EffectId id) const {
    const Effect& effect = rules_.effects[id];
    RuleEvaluation found = evaluate_condition(
        effect.section.empty() ? "a built-in rule" : effect.section, effect.span, effect.condition);
    const int value = contribution(game_.world, effect, context_.player);
    found.value = found.applies ? value : 0;
    found.verdict = fmt::format("{} {}", found.applies ? "adds" : "would add", value);
    if (effect.multiplier) {
      found.verdict += fmt::format(" ({} scaled by {})", effect.value,
                                   rules_.multipliers[effect.multiplier].name);
    }
    return found;
  }

  RuleEvaluation evaluate_rule(EventEffectId id, const std::string& name) const {
    const EventEffect& effect = rules_.event_effects[id];
    RuleEvaluation found = evaluate_condition(name, effect.span, effect.condition);
    const double chance = game_.events.chance_to_fire(game_.world, id, context_);
    if (!game_.events.once.allows(rules_, id, context_)) {
      found.applies = false;
      found.obstacles.push_back({once_text(id), effect.span});
    }
    const Outcome& written = rules_.outcomes[effect.outcome];
    if (found.applies && chance == 0) {
      found.applies = false;
      found.obstacles.push_back(
          lacks_candidate(game_.world, written, context_)
              ? ExplanationReason{"needs a candidate", rules_.targets[written.target].span}
              : ExplanationReason{"needs a roll in a range that is empty", effect.chance->span});
    }
    const std::string outcome = outcome_text(rules_, effect.outcome);
    found.verdict =
        found.applies ? fmt::format("brings {}, with a chance of {}", outcome, percent_text(chance))
                      : "would bring " + outcome;
    if (written.target) {
      found.verdict += "; " + pick_summary(game_, written.target, context_);
    } else if (const std::string fault = certain_fault(game_.world, written, context_);
               !fault.empty()) {
      found.verdict += ", but that is skipped, since " + fault;
    }
    return found;
  }

  /// Says why an effect's `once` keeps it from firing.
  std::string once_text(EventEffectId id) const {
    const OnceScope scope = *rules_.event_effects[id].once;
    const std::string holder = lower_case(name_of(scope));
    const std::optional<VariableHolder> subject = OnceLimits::holder(scope, context_);
    if (!subject) {
      return fmt::format("fires once for each {0}, but there is no {0}", holder);
    }
    const int wait = game_.events.once.wait(id, *subject);
    return fmt::format("has fired for the {} already{}", holder,
                       wait > 0 ? ", and may again in " + counted(wait, "turn") : "");
  }

  /// Says when a city that meets the conditions will make the discovery.
  std::string due_text(DiscoveryId id) const {
    if (const std::int64_t due = game_.city(context_.city).group.discoveries[id].due; due > 0) {
      return "is due in " +
             counted(turns_for(game_, due - game_.state.discovery_clock.today), "turn");
    }
    return "will be made within " +
           counted(turns_for(game_, longest_wait(game_.world, context_.city, id)), "turn");
  }

  std::string teachers_text(DiscoveryId id) const {
    std::vector<std::string> names;
    const Discovery& discovery = rules_.discoveries[id];
    const bool can_come = discovery.spread_pct.value_or(rules_.discovery.contact_pct) > 0 &&
                          holds(game_.world, discovery.spread, context_) &&
                          !kept_out_by(rules_, game_.city(context_.city).group, id);
    for (const CityId other : neighbour_groups(game_.world, context_.city)) {
      if (can_come && game_.city(other).group.discoveries[id].held) {
        names.push_back(game_.name(other));
      }
    }
    return names.empty() ? "" : ", but may learn it from " + join_list(names, "or");
  }

  const Game& game_;
  const Ruleset& rules_;
  const Context& context_;
  const std::string& where_;
};

}  // namespace

Explanation explain(const Game& game, const RulesQuestion& question) {
  Explanation explanation = std::visit(RuleExplainer(game, question), question.target);
  // Of equal misses, those loaded last are the likeliest to be the author's own.
  const auto misses =
      std::ranges::stable_partition(explanation.evaluations, &RuleEvaluation::applies);
  std::ranges::reverse(misses);
  std::ranges::stable_sort(misses, {},
                           [](const RuleEvaluation& it) { return it.obstacles.size(); });
  return explanation;
}

std::vector<ExplanationReason> unmet_parts(const World& world, const Condition& condition,
                                           const Context& context) {
  return as_causes(why_not(world, condition, context));
}

std::vector<ExplanationReason> causes_of(const RuleEvaluation& evaluation) {
  if (evaluation.obstacles.empty()) {
    return {{fmt::format("{} {}", evaluation.name, evaluation.verdict), evaluation.span}};
  }
  std::vector<ExplanationReason> causes;
  for (const auto& [text, rule] : evaluation.obstacles) {
    causes.push_back(
        {fmt::format("{} {}", evaluation.name, text), rule.file ? rule : evaluation.span});
  }
  return causes;
}

std::vector<ExplanationReason> nearest_miss(const Game& game, EventEffectId effect) {
  const EventEffect& rule = game.rules().event_effects[effect];
  std::optional<CommandSubject> nearest;
  std::vector<UnmetCondition> fewest;
  for (const CommandSubject& subject : subjects_with(game, game.rules().events[rule.event].parts)) {
    std::vector<UnmetCondition> reasons =
        why_not(game.world, rule.condition, context_of(game, subject));
    std::erase_if(reasons,
                  [](const UnmetCondition& reason) { return reason.truth == Truth::maybe; });
    if (!nearest || reasons.size() < fewest.size()) {
      nearest = subject;
      fewest = std::move(reasons);
    }
  }
  if (!nearest || fewest.empty()) {
    return {};
  }
  return causes_of({.name = fmt::format("for {} now, {}",
                                        SubjectNameResolver(game).word_for(*nearest), rule.section),
                    .span = rule.span,
                    .obstacles = as_causes(fewest)});
}

std::string outcome_text(const Ruleset& rules, OutcomeId outcome) {
  const Outcome& written = rules.outcomes[outcome];
  const std::string value = value_text(rules, written);
  return fmt::format("{}{}{}", name_of(written.kind), value.empty() ? "" : " ", value);
}

std::string percent_text(double chance) {
  const std::string rounded = fmt::format("{:.4g}%", 100 * chance);
  return chance < 1 && rounded == "100%" ? ">99.99%" : rounded;
}

std::int64_t turns_for(const Game& game, std::int64_t days) {
  return (std::max<std::int64_t>(days, 1) - 1) / discovery_days(game) + 1;
}

}  // namespace civrules::command
