#include "console/prose.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/wording.hpp"

namespace civrules::console {
namespace {

using Kind = RequirementKind;

struct Phrase {
  Kind kind;
  std::string_view present;
  std::string_view absent;
};

/// The kinds that players meet often. The others keep their exact form.
constexpr auto phrases = std::to_array<Phrase>({
    {Kind::tech, "the tech {}", "not knowing {}"},
    {Kind::tech_flag, "a tech that gives {}", "no tech that gives {}"},
    {Kind::government, "the government {}", "a government other than {}"},
    {Kind::nation, "the nation {}", "a nation other than {}"},
    {Kind::ai, "a computer player at level {}", "no computer player at level {}"},
    {Kind::building, "{}", "no {}"},
    {Kind::min_size, "a city of size {} or more", "a city below size {}"},
    {Kind::min_cities, "{} cities or more", "fewer than {} cities"},
    {Kind::terrain, "{}", "no {}"},
    {Kind::terrain_class, "{} terrain", "no {} terrain"},
    {Kind::terrain_flag, "{} terrain", "no {} terrain"},
    {Kind::extra, "{}", "no {}"},
    {Kind::unit_type, "a {} unit", "a unit other than {}"},
    {Kind::unit_class, "a {} unit", "a unit that is not {}"},
    {Kind::unit_flag, "a unit marked {}", "a unit not marked {}"},
    {Kind::output_type, "{} as the output", "an output other than {}"},
    {Kind::specialist, "the specialist {}", "a specialist other than {}"},
    {Kind::action, "the action {}", "an action other than {}"},
    {Kind::min_year, "the year {} or later", "a year before {}"},
    {Kind::discovery, "the discovery {}", "not having discovered {}"},
    {Kind::knowledge, "the knowledge {}", "not having the knowledge {}"},
    {Kind::variable, "the variable {}", "not the variable {}"},
});

std::string_view range_in_words(const Requirement& requirement) {
  const bool is_building = requirement.kind == Kind::building;
  switch (requirement.range) {
    case Range::local: return is_building ? " as the building" : "";
    case Range::tile: return " on the tile";
    case Range::cardinal:
    case Range::adjacent: return " on or next to the tile";
    case Range::city: return requirement.kind == Kind::min_size ? "" : " in the city";
    case Range::trade_route: return " in the city or a trading partner";
    case Range::continent: return " on the continent";
    case Range::player: return is_building ? " in any of your cities" : "";
    case Range::team: return " in your team";
    case Range::alliance: return " in your alliance";
    case Range::world: return requirement.kind == Kind::min_year ? "" : " anywhere in the world";
  }
  return "";
}

std::string literal_in_words(const Ruleset& rules, const Literal& literal) {
  const Requirement& requirement = literal.requirement();
  const auto* phrase = std::ranges::find(phrases, requirement.kind, &Phrase::kind);
  if (phrase == phrases.end()) {
    return (literal.present ? "" : "not ") + describe(rules, requirement);
  }
  const std::string_view pattern = literal.present ? phrase->present : phrase->absent;
  return fmt::format("{}{}{}", fmt::format(fmt::runtime(pattern), value_text(rules, requirement)),
                     range_in_words(requirement), requirement.survives ? ", now or once" : "");
}

std::string part_in_words(const Ruleset& rules, const Condition& part) {
  if (const Literal literal = as_literal(part); literal.atom != nullptr) {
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
  if (const Named* thing = thing_named(rules, outcome)) {
    return title_of(*thing);
  }
  if (!takes_amount(outcome.kind)) {
    return "";
  }
  const bool is_plain = outcome.amount.op == Amount::Op::number;
  return is_plain ? std::to_string(outcome.amount.number) : "(it varies)";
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
  return std::string(trim(spaced(name_of(outcome.kind)) + " " + outcome_value(rules, outcome)));
}

std::string in_words(const Ruleset& rules, const GroupEffect& effect) {
  const std::string change =
      (effect.amount < 0 ? "" : "+") + decimal_text(effect.amount, knowledge_unit);
  const auto knowledge = [&] { return title_of(rules.knowledges[effect.knowledge]); };
  switch (effect.kind) {
    case GroupEffect::Kind::add_knowledge: return "the knowledge " + knowledge();
    case GroupEffect::Kind::remove_knowledge: return "an end to the knowledge " + knowledge();
    case GroupEffect::Kind::modify_limit: return change + " to the limit of " + knowledge();
    case GroupEffect::Kind::add_trait: return title_of(rules.traits[effect.trait]);
    case GroupEffect::Kind::remove_trait:
      return "an end to " + title_of(rules.traits[effect.trait]);
    case GroupEffect::Kind::modify: return change + " to " + spaced(name_of(effect.modifier));
    case GroupEffect::Kind::apply: return in_words(rules, rules.outcomes[effect.outcome]);
  }
  return "";
}

std::string spaced(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::string first_sentence(std::string_view text) {
  const std::string_view paragraph = trim(text).substr(0, trim(text).find('\n'));
  const std::size_t stop = paragraph.find(". ");
  return std::string(stop == std::string_view::npos ? paragraph : paragraph.substr(0, stop + 1));
}

std::string sentence(std::string_view text) {
  std::string whole(text);
  if (!whole.empty() && whole.front() >= 'a' && whole.front() <= 'z') {
    whole.front() = static_cast<char>(whole.front() - 'a' + 'A');
  }
  const bool ended =
      whole.empty() || std::string_view(".?!:").find(whole.back()) != std::string_view::npos;
  return ended ? whole : whole + ".";
}

}  // namespace civrules::console
