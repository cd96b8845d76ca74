#include "help/story_words.hpp"

#include <set>

#include <fmt/core.h>

#include "rules/wording.hpp"
#include "rules/words/condition_words.hpp"

namespace civrules::help {
namespace {

/// "effect_town_fair" gives "town fair".
std::string section_title(std::string_view section) {
  return underscores_to_spaces(section.substr(section.find('_') + 1));
}

std::string amount_in_words(const Ruleset& rules, const Formula& formula) {
  return formula.is_number() ? describe(rules, formula) : "(" + describe(rules, formula) + ")";
}

std::string change_in_words(const Ruleset& rules, const Formula& formula) {
  // A formula holds "-x" as "0 - x".
  if (formula.op == Formula::Op::subtract && formula.operands.front().is_number() &&
      formula.operands.front().number == 0) {
    return "-" + amount_in_words(rules, formula.operands.back());
  }
  return (formula.is_number() && formula.number < 0 ? "" : "+") + amount_in_words(rules, formula);
}

std::string count_in_words(const Ruleset& rules, const Formula& count, std::string_view noun) {
  return count.is_number() ? counted(count.number, noun)
                           : fmt::format("{} {}s", amount_in_words(rules, count), noun);
}

/// The text in quotes, with each placeholder in square brackets.
std::string quotation(const Ruleset& rules, const MessageTemplate& message) {
  std::string text;
  for (const MessageSegment& segment : message) {
    text += segment.text;
    if (segment.placeholder) {
      text += fmt::format(
          "[{}]", underscores_to_spaces(segment.variable ? rules.variables[segment.variable].name
                                                         : name_of(*segment.placeholder)));
    }
  }
  return text.empty() ? text : fmt::format("\"{}\"", text);
}

LinkedText unit_row_in_words(const Ruleset& rules, const UnitRecord& row) {
  if (row.target == OutcomeRowTarget::self) {
    return row.type ? "the unit becomes " + link_to(rules, row.type) : "the unit changes";
  }
  if (row.type) {
    return "new " + link_to(rules, row.type);
  }
  std::vector<LinkedText> types = links_where(rules, rules.unit_types, [&](UnitTypeId type) {
    return has_role_and_flag_of(row, rules.unit_types[type]);
  });
  constexpr std::size_t most = 4;
  return types.empty() || types.size() > most ? "a new unit"
                                              : "new " + join_linked(std::move(types), "or");
}

LinkedText value_in_words(const Ruleset& rules, const Outcome& outcome) {
  if (const DefinitionRef thing = definition_named_by(outcome)) {
    return link_to(rules, thing);
  }
  std::vector<LinkedText> rows;
  std::string last;
  for (const UnitRecord& row : outcome.units) {
    const LinkedText words = unit_row_in_words(rules, row);
    const bool is_repeated = words.plain() == last;
    last = words.plain();
    rows.push_back(is_repeated ? "another" : words);
  }
  for (const CityRecord& row : outcome.cities) {
    rows.emplace_back(row.target == OutcomeRowTarget::self ? "the city changes" : "a new city");
  }
  switch (outcome.kind) {
    case OutcomeKind::set_relation: return lower_case(value_name(rules, outcome));
    case OutcomeKind::give_tech: return count_in_words(rules, outcome.amount, "new tech");
    default: return join_linked(std::move(rows), "and");
  }
}

/// For the kinds of which an option shows nothing, since they act only through other rules.
std::string_view pattern_of(const Outcome& outcome) {
  switch (outcome.kind) {
    case OutcomeKind::set_variable: return "{value} begins";
    case OutcomeKind::clear_variable: return "{value} ends";
    case OutcomeKind::add_variable: return "{change} to {value}";
    case OutcomeKind::fire_event: return "the event {value}";
    case OutcomeKind::label_tile: return "the place gets a name";
    default: return info_of(outcome.kind).preview;
  }
}

/// What the outcome itself does. Empty for a message or a choice.
LinkedText deed_in_words(const Ruleset& rules, const Outcome& outcome) {
  const LinkedText deed = fill_pattern(pattern_of(outcome), [&](std::string_view name) {
    if (name == change_placeholder) {
      return LinkedText(change_in_words(rules, outcome.amount));
    }
    if (name == name_of(MessagePlaceholder::value)) {
      return value_in_words(rules, outcome);
    }
    return LinkedText(name == name_of(MessagePlaceholder::other_player)
                          ? "other nation"
                          : fmt::format("the {}", name));
  });
  return outcome.turns ? deed + ", for " + count_in_words(rules, *outcome.turns, "turn") : deed;
}

LinkedText target_in_words(const Ruleset& rules, const EventTarget& target) {
  constexpr auto owners = name_list(" of yours", " of the other nation", " of another nation", "");
  constexpr auto picks = name_list("a random", "each", "the", "the");
  constexpr auto nations = name_list("your nation", "the other nation", "other nation", "nation");
  const bool is_player = target.kind == TargetKind::player;
  const std::string noun =
      is_player ? std::string(nations[index_of(target.owners)])
                : lower_case(name_of(target.kind)).append(owners[index_of(target.owners)]);
  LinkedText text = is_player && target.owners <= TargetOwners::other
                        ? "for " + noun
                        : fmt::format("for {} {}", picks[index_of(target.pick)], noun);
  if (target.pick >= TargetPick::most && target.by) {
    text += fmt::format(" with the {} {}", lower_case(name_of(target.pick)),
                        describe(rules, *target.by));
  }
  if (target.within) {
    text += " within " + count_in_words(rules, *target.within, "tile");
  }
  if (const LinkedText needs = in_words(rules, target.condition); !needs.empty()) {
    text += ", with " + needs;
  }
  if (!target.count.is_number() || target.count.number != 1) {
    text += fmt::format(", up to {} of them", amount_in_words(rules, target.count));
  }
  if (!target.chance.is_number() || target.chance.number != target.chance_sides.number) {
    text += fmt::format(", each {} times in {}", amount_in_words(rules, target.chance),
                        amount_in_words(rules, target.chance_sides));
  }
  return text;
}

std::string chance_in_words(const Ruleset& rules, const RandomRange& range) {
  if (range.formulas) {
    const auto& [low, high, sides] = *range.formulas;
    return fmt::format("a roll from {} up to {} in {}", amount_in_words(rules, low),
                       amount_in_words(rules, high), amount_in_words(rules, sides));
  }
  return range.sides == RollRange().sides
             ? fmt::format("{}% chance", range.high - range.low)
             : fmt::format("{} in {}", range.high - range.low, range.sides);
}

std::string repetition_in_words(const Ruleset& rules, const EventEffect& effect) {
  constexpr auto scopes = name_list("in the world", "for each nation", "for each city");
  if (!effect.once) {
    return "";
  }
  return fmt::format(
      "once{} {}", effect.cooldown ? " in " + count_in_words(rules, *effect.cooldown, "turn") : "",
      scopes[index_of(*effect.once)]);
}

LinkedText joined_by_commas(std::initializer_list<LinkedText> parts) {
  LinkedText text;
  for (const LinkedText& part : parts) {
    text += (text.empty() || part.empty() ? "" : ", ") + part;
  }
  return text;
}

LinkedText with_condition(const Ruleset& rules, const Condition& condition) {
  const LinkedText needs = in_words(rules, condition);
  return needs.empty() ? needs : "with " + needs;
}

/// Writes what follows from one outcome. A chain can loop or be very long, so each outcome is told
/// once, and a story is cut off where no reader would go on.
class StoryWriter {
 public:
  StoryWriter(const Ruleset& rules, std::vector<ArticleLine>& lines)
      : rules_(rules), lines_(lines) {}

  void write(OutcomeId id, int depth) {
    constexpr std::size_t most_outcomes = 200;
    constexpr int deepest = 12;
    const Outcome& outcome = rules_.outcomes[id];
    const bool leads_on = !outcome.then.empty() || outcome.kind == OutcomeKind::choice;
    if (++written_ > most_outcomes || depth > deepest) {
      return add(written_ <= most_outcomes + 1 ? "and so on" : "", depth);
    }
    const LinkedText circumstances = joined_by_commas(
        {outcome.delay ? "after " + count_in_words(rules_, *outcome.delay, "turn") : "",
         outcome.target ? target_in_words(rules_, rules_.targets[outcome.target]) : ""});
    if (leads_on && !told_.insert(id).second) {
      return add(joined_by_commas({circumstances, section_title(outcome.section) + ", as above"}),
                 depth);
    }
    add(circumstances.empty() ? "" : circumstances + ":", depth);
    write_consequences(outcome, circumstances.empty() ? depth : depth + 1);
    if (outcome.otherwise) {
      add("or, if that cannot be:", depth);
      write(outcome.otherwise, depth + 1);
    }
  }

 private:
  void add(LinkedText text, int depth) {
    if (!text.empty()) {
      lines_.push_back({std::move(text), depth});
    }
  }

  void write_consequences(const Outcome& outcome, int depth) {
    const LinkedText deed = deed_in_words(rules_, outcome);
    const std::string message = quotation(rules_, outcome.message);
    add(deed + (deed.empty() || message.empty() ? "" : ": ") + message, depth);
    if (outcome.kind == OutcomeKind::choice) {
      write_choice(rules_.choices[outcome.as<EventChoiceId>()], depth);
    }
    for (const OutcomeId next : outcome.then) {
      write(next, depth);
    }
  }

  void write_choice(const EventChoice& choice, int depth) {
    add("a choice: " + quotation(rules_, choice.text), depth);
    for (const ChoiceOptionId id : choice.options) {
      const ChoiceOption& option = rules_.options[id];
      add(joined_by_commas(
              {quotation(rules_, option.text), with_condition(rules_, option.condition)}),
          depth + 1);
      write(option.outcome, depth + 2);
    }
  }

  const Ruleset& rules_;
  std::vector<ArticleLine>& lines_;
  std::set<OutcomeId> told_;
  std::size_t written_ = 0;
};

LinkedText discovery_effect_in_words(const Ruleset& rules, const DiscoveryEffect& effect) {
  const std::string change =
      (effect.amount < 0 ? "" : "+") + decimal_text(effect.amount, knowledge_unit);
  const LinkedText knowledge = link_to(rules, effect.knowledge);
  const std::string trait =
      effect.trait ? underscores_to_spaces(title_of(rules.traits[effect.trait])) : "";
  switch (effect.kind) {
    case DiscoveryEffect::Kind::add_knowledge: return "the knowledge " + knowledge;
    case DiscoveryEffect::Kind::remove_knowledge: return "an end to the knowledge " + knowledge;
    case DiscoveryEffect::Kind::modify_limit: return change + " to the limit of " + knowledge;
    case DiscoveryEffect::Kind::add_trait: return trait;
    case DiscoveryEffect::Kind::remove_trait: return "an end to " + trait;
    case DiscoveryEffect::Kind::modify:
      return change + " to " + underscores_to_spaces(name_of(effect.modifier));
    case DiscoveryEffect::Kind::apply: break;
  }
  return effect.outcome ? deed_in_words(rules, rules.outcomes[effect.outcome]) : "";
}

}  // namespace

void add_story(const Ruleset& rules, const EventEffect& effect, std::vector<ArticleLine>& lines) {
  const LinkedText when = joined_by_commas(
      {effect.chance ? chance_in_words(rules, *effect.chance) : "",
       repetition_in_words(rules, effect), with_condition(rules, effect.condition)});
  lines.push_back({section_title(effect.section) + ": " + (when.empty() ? "always" : when)});
  StoryWriter(rules, lines).write(effect.outcome, 1);
}

void add_story(const Ruleset& rules, OutcomeId outcome, std::vector<ArticleLine>& lines) {
  StoryWriter(rules, lines).write(outcome, 0);
}

std::vector<LinkedText> changes_in_words(const Ruleset& rules,
                                         std::span<const DiscoveryEffect> effects) {
  std::vector<LinkedText> words;
  for (const DiscoveryEffect& effect : effects) {
    words.push_back(discovery_effect_in_words(rules, effect));
  }
  return words;
}

}  // namespace civrules::help
