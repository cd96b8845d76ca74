#include "engine/events/forecast_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "rules/wording.hpp"
#include "rules/words/condition_words.hpp"

namespace civrules {
namespace {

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
  const auto [nearer, further] =
      amount->max <= 0 ? std::pair(amount->max, amount->min) : std::pair(amount->min, amount->max);
  return nearer == 0 ? fmt::format("up to {:+}", further)
                     : fmt::format("{:+} to {:+}", nearer, further);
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
  const std::string needs = in_words(rules, rest).plain();
  return gain_in_words(effect) + (needs.empty() ? "" : " (with " + needs + ")");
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

/// What holds for the outcome besides, such as " 3 times after 2 turns (50% chance)".
std::string circumstances(const Ruleset& rules, const OutcomeForecast& forecast,
                          const PlaceholderValues& names, std::string_view said) {
  std::string text;
  if (forecast.is_for_other) {
    text += forecast.open_target || names.player.empty() ? " for another people"
                                                         : " for the " + names.player;
  }
  const auto says = [&](const std::string& things) {
    return !things.empty() && said.find(things) != std::string_view::npos;
  };
  if (forecast.times > 1) {
    const TargetKind kind = rules.targets[forecast.open_target].kind;
    if (!(kind == TargetKind::city && says(names.city)) &&
        !(kind == TargetKind::unit && says(names.unit))) {
      text += fmt::format(" {} times", forecast.times);
    }
  }
  if (forecast.delay.max > 0) {
    text += " after " + turns_in_words(forecast.delay);
  }
  if (forecast.chance < 1) {
    text += fmt::format(" ({}% chance{})", std::clamp(std::lround(100 * forecast.chance), 1L, 99L),
                        forecast.times > 1 ? " each" : "");
  }
  return text;
}

}  // namespace

std::string in_words(const World& world, const OutcomeForecast& forecast,
                     const ContextNames& names) {
  const Ruleset& rules = world.rules();
  const Context& context = forecast.context;
  PlaceholderValues values = names(context);
  values.city = values.city.empty() ? unnamed_city : values.city;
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
  const std::string text = render_pattern(
      world, info_of(rules.outcomes[forecast.outcome].kind).preview, context, values,
      (forecast.is_estimate && forecast.amount ? "about " : "") + change_in_words(forecast.amount));
  return text.empty() ? "" : text + circumstances(rules, forecast, values, text);
}

}  // namespace civrules
