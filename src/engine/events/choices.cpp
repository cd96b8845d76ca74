#include "engine/events/choices.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "engine/events/formula_value.hpp"
#include "rules/words/condition_words.hpp"

namespace civrules {
namespace {

/// A Formula row such as "gold >= 10 * size" as "at least 40 gold". Empty for any other condition.
std::string least_amount_in_words(const World& world, const Condition& part,
                                  const Context& context) {
  const Requirement& test = part.requirement;
  if (part.op != Condition::Op::atom || part.quiet || test.kind != RequirementKind::formula ||
      test.comparison < Comparison::greater) {
    return "";
  }
  const ComparedFormula& sides = world.rules().compared_formulas[test.as<ComparedFormulaId>()];
  if (sides.right && !is_known_to_player(world, *sides.right, context)) {
    return "";
  }
  const AmountResult least = sides.right ? value_of(world, *sides.right, context) : test.threshold;
  if (!least || !sides.left.is_word() || info_of(sides.left).unit.empty()) {
    return "";
  }
  return fmt::format("{} {} {}", test.comparison == Comparison::greater ? "more than" : "at least",
                     *least, info_of(sides.left).unit);
}

std::string consequences_of(const World& world, const OfferedOption& option, const Context& context,
                            const ContextNames& names) {
  std::string text;
  for (const OutcomeForecast& each : option.forecasts) {
    if (const std::string words = in_words(world, each, names); !words.empty()) {
      text += (text.empty() ? "" : ", ") + words;
    }
  }
  const std::string help =
      render_text(world, world.rules().options[option.id].help, context, names(context));
  return text + (text.empty() || help.empty() ? "" : ". ") + help;
}

}  // namespace

OfferedChoice describe_choice(const World& world, const DeferredOutcome& open,
                              const ContextNames& names) {
  const Ruleset& rules = world.rules();
  const EventChoice& choice = choice_of(rules, open);
  const Context context = open.parts.in(world);
  PlaceholderValues values = names(context);
  values.city = context.city ? values.city : "a lost city";
  OfferedChoice offered{open.number, rules.outcomes[open.outcome].as<EventChoiceId>(), context,
                        render_text(world, choice.title, context, values),
                        render_text(world, choice.text, context, values)};
  const ChoiceOptionId usual = default_option(world, choice, context);
  for (const ChoiceOptionId id : choice.options) {
    const ChoiceOption& option = rules.options[id];
    OfferedOption& entry = offered.options.emplace_back(
        OfferedOption{.id = id,
                      .text = render_text(world, option.text, context, values),
                      .closed_because = why_closed(world, option, context, names),
                      .is_default = id == usual,
                      .forecasts = forecast(world, option.outcome, context)});
    entry.consequences = consequences_of(world, entry, context, names);
    if (option.weight) {
      const std::int64_t weight = RuleNumbers(world, context)(*option.weight, "weight", {});
      entry.weight = static_cast<int>(std::clamp(weight, from_zero.min, from_zero.max));
    }
  }
  return offered;
}

std::string why_closed(const World& world, const ChoiceOption& option, const Context& context,
                       const ContextNames& names) {
  if (holds(world, option.condition, context)) {
    return "";
  }
  if (std::string own = render_text(world, option.closed_text, context, names(context));
      !own.empty()) {
    return own;
  }
  std::vector<std::string> needs;
  for (const Condition* part : conjuncts(option.condition)) {
    if (!holds(world, *part, context)) {
      const std::string least = least_amount_in_words(world, *part, context);
      needs.push_back(least.empty() ? in_words(world.rules(), *part).plain() : least);
    }
  }
  std::erase(needs, "");
  return needs.empty() ? "it is not possible now" : "it needs " + join_list(needs, "and");
}

ChoiceOptionId default_option(const World& world, const EventChoice& choice,
                              const Context& context) {
  const auto is_open = [&](ChoiceOptionId id) {
    return id && holds(world, world.rules().options[id].condition, context);
  };
  if (is_open(choice.default_option)) {
    return choice.default_option;
  }
  const auto first = std::ranges::find_if(choice.options, is_open);
  return first != choice.options.end() ? *first : ChoiceOptionId();
}

}  // namespace civrules
