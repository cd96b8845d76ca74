#include "engine/events/forecast.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/events/formula_value.hpp"
#include "engine/events/targets.hpp"
#include "rules/rule_descriptions.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

constexpr int most_forecasts = 40;

/// Follows an outcome through its target and its `then`.
class Forecaster {
 public:
  Forecaster(const World& world, PlayerId player) : world_(world), player_(player) {}

  void add(OutcomeId id, OutcomeForecast step) {
    // An outcome that comes again after a delay is told once.
    if (!id || ++visits_ > most_forecasts || std::ranges::count(path_, id) > 0) {
      return;
    }
    const Outcome& outcome = world_.rules().outcomes[id];
    path_.push_back(id);
    step.outcome = id;
    if (const AmountRange delay = bounds(outcome.delay, step); outcome.delay) {
      step.delay = {step.delay.min + delay.min, step.delay.max + delay.max};
    }
    if (outcome.target && !aim(outcome.target, step)) {
      add(outcome.otherwise, step);
    } else {
      step.amount = known_bounds(outcome.amount, step);
      step.turns = bounds(outcome.turns, step);
      forecasts.push_back(step);
      std::ranges::for_each(outcome.then, [&](OutcomeId next) { add(next, step); });
    }
    path_.pop_back();
  }

  std::vector<OutcomeForecast> forecasts;

 private:
  /// Applies what the player may know of the target's pick. False if it would pick nothing.
  bool aim(EventTargetId id, OutcomeForecast& step) const {
    const EventTarget& target = world_.rules().targets[id];
    const bool is_own = target.owners == TargetOwners::own && !step.is_for_other;
    const bool is_other = target.owners == TargetOwners::other && target.kind == TargetKind::player;
    const TargetCandidates candidates =
        is_own || is_other ? find_candidates(world_, target, step.context) : TargetCandidates();
    if (candidates.count == 0) {
      if ((is_own || is_other) && step.delay.max == 0 && !step.open_target) {
        return false;
      }
      step.open_target = id;
      step.is_for_other |= !is_own && !target.keeps_player && target.kind != TargetKind::tile;
      return true;
    }
    step.context = picked_context(world_, target, step.context, candidates.all.front().thing);
    step.is_for_other = step.context.player != player_;
    step.times = std::min(step.times * static_cast<std::int64_t>(candidates.count), from_zero.max);
    if (candidates.count > 1 || (target.pick == TargetPick::random && candidates.all.size() > 1)) {
      step.open_target = id;
    }
    return true;
  }

  std::optional<AmountRange> known_bounds(const Formula& formula,
                                          const OutcomeForecast& step) const {
    const bool is_hidden =
        step.is_for_other ||
        (step.open_target && world_.rules().targets[step.open_target].owners != TargetOwners::own);
    bool is_known = true;
    for_each_term(formula, [&](const Formula& term) {
      is_known = is_known && !(is_hidden && term.is_word() && term.op != Formula::Op::turn);
    });
    const AmountRange range = is_known ? bounds_of(world_, formula, step.context) : AmountRange();
    return range.min >= any_sign.min && range.max <= any_sign.max ? std::optional(range)
                                                                  : std::nullopt;
  }

  AmountRange bounds(const std::optional<Formula>& turns, const OutcomeForecast& step) const {
    return (turns ? known_bounds(*turns, step) : std::nullopt).value_or(AmountRange{0, 0});
  }

  const World& world_;
  PlayerId player_;
  std::vector<OutcomeId> path_;
  int visits_ = 0;
};

std::string turns_in_words(AmountRange turns) {
  return (turns.min == turns.max ? "" : fmt::format("{} to ", turns.min)) +
         counted(turns.max, "turn");
}

std::string change_in_words(const std::optional<AmountRange>& amount) {
  if (!amount) {
    return "a change in";
  }
  if (amount->min == amount->max) {
    return fmt::format("{:+}", amount->min);
  }
  return amount->max <= 0 ? fmt::format("{:+} to {:+}", amount->max, amount->min)
                          : fmt::format("{:+} to {:+}", amount->min, amount->max);
}

/// Names the things of an open target, such as "one of your cities".
std::string things_in_words(const EventTarget& target, const OutcomeForecast& forecast,
                            std::string_view singular, std::string_view plural) {
  if (target.owners == TargetOwners::own && !forecast.is_for_other) {
    return forecast.times == 1 ? fmt::format("one of your {}", plural)
                               : fmt::format("{} of your {}", forecast.times, plural);
  }
  return target.pick == TargetPick::all ? std::string(plural) : fmt::format("a {}", singular);
}

std::string effect_in_words(const Ruleset& rules, const Effect& effect) {
  Condition rest;
  for (const Condition* part : conjuncts(effect.condition)) {
    const Condition* atom = as_literal(*part).atom;
    constexpr RequirementKinds implied{RequirementKind::variable, RequirementKind::output_type,
                                       RequirementKind::city_tile};
    if (atom == nullptr || !implied.contains(atom->requirement.kind)) {
      rest.operands.push_back(*part);
    }
  }
  const std::string needs = in_words(rules, rest);
  return in_words(effect) + (needs.empty() ? "" : " (with " + needs + ")");
}

std::string variable_in_words(const Ruleset& rules, const OutcomeForecast& forecast,
                              const PlaceholderValues& names) {
  const Outcome& outcome = rules.outcomes[forecast.outcome];
  std::vector<std::string> effects;
  for (const Effect* effect : effects_of_variable(rules, outcome.as<RuleVariableId>())) {
    effects.push_back(effect_in_words(rules, *effect));
  }
  if (effects.empty()) {
    return "";
  }
  return join_list(effects, "and") + (outcome.range == Range::city ? " in " + names.city : "") +
         (forecast.turns.max > 0 ? " for " + turns_in_words(forecast.turns) : "");
}

template <class Record>
std::string rows_in_words(const std::vector<Record>& rows, std::string_view noun,
                          const std::string& own) {
  const auto added = std::ranges::count(rows, OutcomeRowTarget::new_one, &Record::target);
  if (added == 0) {
    return own + " changes";
  }
  return added == 1 ? fmt::format("a new {}", noun)
                    : fmt::format("{} new {}", added, noun == "city" ? "cities" : "units");
}

std::string forecast_value(const Ruleset& rules, const OutcomeForecast& forecast,
                           const PlaceholderValues& names) {
  const Outcome& outcome = rules.outcomes[forecast.outcome];
  switch (outcome.kind) {
    case OutcomeKind::set_variable: return variable_in_words(rules, forecast, names);
    case OutcomeKind::cities: return rows_in_words(outcome.cities, "city", names.city);
    case OutcomeKind::set_relation: return lower_case(value_name(rules, outcome));
    case OutcomeKind::units:
      if (outcome.units.size() == 1 && outcome.units[0].type &&
          outcome.units[0].target == OutcomeRowTarget::new_one) {
        return "new " + title_of(rules.unit_types[outcome.units[0].type]);
      }
      return rows_in_words(outcome.units, "unit", names.unit);
    default: break;
  }
  if (const NamedDefinition* thing = thing_named(rules, outcome)) {
    return title_of(*thing);
  }
  const bool is_exact = forecast.amount && forecast.amount->min == forecast.amount->max;
  return is_exact ? counted(forecast.amount->min, "new tech") : "new techs";
}

}  // namespace

std::vector<OutcomeForecast> forecast(const World& world, OutcomeId outcome,
                                      const Context& context) {
  Forecaster forecaster(world, context.player);
  forecaster.add(outcome, {.context = context});
  return std::move(forecaster.forecasts);
}

std::string in_words(const World& world, const OutcomeForecast& forecast,
                     const ContextNames& names) {
  const Ruleset& rules = world.rules();
  const Context& context = forecast.context;
  PlaceholderValues values = names(context);
  if (const UnitTypeId type = unit_type_in(world, context)) {
    values.unit = (forecast.is_for_other ? "their " : "your ") + title_of(rules.unit_types[type]);
  }
  if (forecast.open_target) {
    const EventTarget& target = rules.targets[forecast.open_target];
    if (target.kind == TargetKind::city) {
      values.city = things_in_words(target, forecast, "city", "cities");
    } else if (target.kind == TargetKind::unit) {
      values.unit = things_in_words(target, forecast, "unit", "units");
    }
  }
  values.value = forecast_value(rules, forecast, values);
  const std::string text =
      render_pattern(world, info_of(rules.outcomes[forecast.outcome].kind).preview, context, values,
                     change_in_words(forecast.amount));
  if (text.empty()) {
    return "";
  }
  const bool is_named = !forecast.open_target;
  const std::string whose =
      forecast.is_for_other ? (is_named ? " for the " + values.player : " for another people") : "";
  return text + whose + (forecast.delay.max > 0 ? " after " + turns_in_words(forecast.delay) : "");
}

std::vector<const Effect*> effects_of_variable(const Ruleset& rules, RuleVariableId variable) {
  std::vector<const Effect*> found;
  for (const Effect& effect : rules.effects) {
    if (std::ranges::any_of(literals(effect.condition), [&](const ConditionLiteral& row) {
          const Requirement& test = row.requirement();
          return row.present && test.kind == RequirementKind::variable &&
                 test.as<RuleVariableId>() == variable &&
                 compare(1, test.comparison, test.threshold);
        })) {
      found.push_back(&effect);
    }
  }
  return found;
}

}  // namespace civrules
