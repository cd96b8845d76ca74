#include "rules/rule_descriptions.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "rules/wording.hpp"

namespace civrules {
namespace {

std::string_view range_in_words(const Requirement& requirement) {
  const RequirementInfo& info = info_of(requirement.kind);
  // The phrase for a number says what is counted, as in "a city of size 8 or more".
  if (info.value == RequirementValueKind::number && requirement.range == info.default_range) {
    return "";
  }
  const bool is_building = info.value == RequirementValueKind::building;
  switch (requirement.range) {
    case Range::local: return is_building ? " as the building" : "";
    case Range::tile: return " on the tile";
    case Range::cardinal:
    case Range::adjacent: return " on or next to the tile";
    case Range::city: return " in the city";
    case Range::trade_route: return " in the city or a trading partner";
    case Range::continent: return " on the continent";
    case Range::player: return is_building ? " in any of your cities" : "";
    case Range::team: return " in your team";
    case Range::alliance: return " in your alliance";
    case Range::world: return " anywhere in the world";
  }
  return "";
}

std::string literal_in_words(const Ruleset& rules, const ConditionLiteral& literal) {
  const Requirement& requirement = literal.requirement();
  const HelpPhrases& phrases = info_of(requirement.kind).phrases;
  const std::string_view pattern = literal.present ? phrases.present : phrases.absent;
  if (pattern.empty()) {
    return (literal.present ? "" : "not ") + describe(rules, requirement);
  }
  return fmt::format("{}{}{}", fmt::format(fmt::runtime(pattern), value_text(rules, requirement)),
                     range_in_words(requirement), requirement.survives ? ", now or once" : "");
}

std::string part_in_words(const Ruleset& rules, const Condition& part) {
  if (const ConditionLiteral literal = as_literal(part); literal.atom != nullptr) {
    return literal_in_words(rules, literal);
  }
  if (part.op != Condition::Op::any || part.operands.empty()) {
    return describe(rules, part);
  }
  std::vector<std::string> choices;
  for (const Condition& operand : part.operands) {
    const std::string words = in_words(rules, operand);
    choices.push_back(conjuncts(operand).size() > 1 ? "(" + words + ")" : words);
  }
  return (choices.size() > 1 ? "either " : "") + join_list(choices, "or");
}

std::string outcome_value(const Ruleset& rules, const Outcome& outcome) {
  if (const NamedDefinition* thing = thing_named(rules, outcome)) {
    return title_of(*thing);
  }
  if (!takes_amount(outcome.kind)) {
    return outcome.kind == OutcomeKind::set_relation ? std::string(value_name(rules, outcome)) : "";
  }
  return outcome.amount.is_number() ? std::to_string(outcome.amount.number) : "(it varies)";
}

}  // namespace

std::string in_words(const Ruleset& rules, const Condition& condition, const Condition* omitted) {
  std::vector<std::string> parts;
  for (const Condition* part : conjuncts(condition)) {
    const Condition* atom = as_literal(*part).atom;
    if (atom == nullptr || (atom != omitted && !atom->quiet)) {
      parts.push_back(part_in_words(rules, *part));
    }
  }
  return join_list(parts, "and");
}

std::string in_words(const Ruleset& rules, const Outcome& outcome) {
  return std::string(
      trim(underscores_to_spaces(name_of(outcome.kind)) + " " + outcome_value(rules, outcome)));
}

std::string in_words(const Effect& effect) {
  std::string output;
  for (const ConditionLiteral& row : literals(effect.condition)) {
    if (row.present && row.requirement().kind == RequirementKind::output_type) {
      const auto type = row.requirement().as<OutputType>();
      output = type == OutputType::shield ? "shields" : lower_case(name_of(type));
    }
  }
  switch (effect.type) {
    case EffectType::output_bonus:
    case EffectType::output_bonus_2:
      return fmt::format("{:+}% {}", effect.value, output.empty() ? "of all output" : output);
    case EffectType::output_add_tile:
    case EffectType::output_bonus_absolute:
      return fmt::format("{:+} {}", effect.value, output.empty() ? "of each output" : output);
    case EffectType::city_unhappy_size:
    case EffectType::make_content: return fmt::format("{:+} contentment", effect.value);
    case EffectType::make_happy: return fmt::format("{:+} happiness", effect.value);
    case EffectType::defend_bonus: return fmt::format("{:+}% defence", effect.value);
    case EffectType::growth_food: return fmt::format("{:+}% food kept on growth", effect.value);
    case EffectType::veteran_build: return fmt::format("{:+} rank for new units", effect.value);
    default:
      return fmt::format("{:+} {}", effect.value, underscores_to_spaces(name_of(effect.type)));
  }
}

std::string in_words(const Ruleset& rules, const DiscoveryEffect& effect) {
  const std::string change =
      (effect.amount < 0 ? "" : "+") + decimal_text(effect.amount, knowledge_unit);
  const auto knowledge = [&] { return title_of(rules.knowledges[effect.knowledge]); };
  switch (effect.kind) {
    case DiscoveryEffect::Kind::add_knowledge: return "the knowledge " + knowledge();
    case DiscoveryEffect::Kind::remove_knowledge: return "an end to the knowledge " + knowledge();
    case DiscoveryEffect::Kind::modify_limit: return change + " to the limit of " + knowledge();
    case DiscoveryEffect::Kind::add_trait: return title_of(rules.traits[effect.trait]);
    case DiscoveryEffect::Kind::remove_trait:
      return "an end to " + title_of(rules.traits[effect.trait]);
    case DiscoveryEffect::Kind::modify:
      return change + " to " + underscores_to_spaces(name_of(effect.modifier));
    case DiscoveryEffect::Kind::apply: return in_words(rules, rules.outcomes[effect.outcome]);
  }
  return "";
}

}  // namespace civrules
