#include <algorithm>

#include "load/outcomes/formulas.hpp"
#include "load/outcomes/messages.hpp"
#include "load/outcomes/named_sections.hpp"
#include "load/outcomes/outcomes.hpp"
#include "load/requirements/requirements.hpp"

namespace civrules::load {
namespace {

MessageTemplate read_required_text(RulesetLoader& loader, const FieldReader& section) {
  const auto text = section.required_string("text");
  section.validate(!text || !trim(text->text).empty(), "text", "not be empty");
  return text ? read_message(loader, section, "text", MessageUse::other) : MessageTemplate();
}

void read_option(RulesetLoader& loader, const FieldReader& section, ChoiceOption& option) {
  option.text = read_required_text(loader, section);
  option.help = read_message(loader, section, "help", MessageUse::other);
  option.closed_text = read_message(loader, section, "closed", MessageUse::other);
  option.weight = read_number(loader, section, {"weight", from_zero, false});
  option.condition = read_requirements(loader, section, ConditionUse::occasional);
  option.outcome = loader.rules.outcomes.add(
      read_outcome(loader, section, OutcomeKind::nothing).value_or(Outcome{}));
}

void read_choice(RulesetLoader& loader, const FieldReader& section, EventChoice& choice) {
  const auto option_named = [&](Token name) {
    return find_section_id(loader.option_sections, name, "option_", section.origin());
  };
  Report& report = section.report();
  choice.title = read_message(loader, section, "title", MessageUse::other);
  choice.text = read_required_text(loader, section);
  const std::vector<Token> names = section.strings("options");
  if (names.size() > limits::options_of_choice) {
    report.error(code::limit_exceeded, section.span_of("options"),
                 "this choice has more options than the limit of {}", limits::options_of_choice);
    return;
  }
  if (names.empty() && !section.record().damaged) {
    report.error(code::missing_key, section.span_of("options"), "[{}] has no options",
                 choice.section);
  }
  for (const Token name : names) {
    const ChoiceOptionId option = option_named(name);
    if (std::ranges::count(choice.options, option) > 0) {
      report.error(code::duplicate, name.span, "\"{}\" is listed twice", name.text);
    } else if (option) {
      choice.options.push_back(option);
    }
  }
  if (const auto name = section.string("default")) {
    choice.default_option = option_named(*name);
    section.validate(
        !choice.default_option || std::ranges::count(choice.options, choice.default_option) > 0,
        "default", "be one of the \"options\"");
  }
}

}  // namespace

void read_choices(RulesetLoader& loader) {
  for (const TopicSection& section : loader.sections(SectionTopic::option)) {
    read_option(loader, section, loader.rules.options[ChoiceOptionId(section.id)]);
  }
  for (const TopicSection& section : loader.sections(SectionTopic::choice)) {
    read_choice(loader, section, loader.rules.choices[EventChoiceId(section.id)]);
  }
}

}  // namespace civrules::load
