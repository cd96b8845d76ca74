#include <algorithm>
#include <set>

#include "author/lint/checks/checks.hpp"
#include "load/loader.hpp"
#include "rules/events/rule_parts.hpp"

namespace civrules::author::lint {

namespace {

using SectionNames = std::set<std::string, std::less<>>;

constexpr auto naming_keys = name_list("value", "otherwise", "then", "target", "options");
constexpr auto named_prefixes =
    name_list("outcome_", "units_", "cities_", "target_", "choice_", "option_");

/// The targets that formulas count, and the choices that discoveries ask.
SectionNames named_without_a_key(const Ruleset& rules) {
  SectionNames named;
  const auto add_counted = [&](const Formula& formula, Span = {}) {
    for_each_counted_target(
        formula, [&](EventTargetId target) { named.insert(rules.targets[target].section); });
  };
  for_each_event_formula(rules, add_counted);
  for (const ComparedFormula& sides : rules.compared_formulas) {
    add_counted(sides.left);
    add_counted(sides.right.value_or(Formula()));
  }
  for (const Outcome& outcome : rules.outcomes) {
    if (outcome.kind == OutcomeKind::choice) {
      named.insert(rules.choices[outcome.as<EventChoiceId>()].section);
    }
  }
  return named;
}

}  // namespace

void check_unused_sections(const Ruleset& rules, const SectionOutline& outline,
                           std::string_view unloaded, LintFindings& findings) {
  // Reads the syntax and not the loaded rules, so that a section counts as used even if a plugin
  // disables the effect that names it.
  SectionNames named = named_without_a_key(rules);
  for (const syntax::Section* section : outline.sections()) {
    for (const std::string_view key : naming_keys) {
      if (const syntax::SectionEntry* entry = section->peek(key)) {
        for (const syntax::EntryValue& value : entry->values) {
          named.insert(load::usual_section_name(value.text));
        }
      }
    }
  }
  for (const syntax::Section* section : outline.sections()) {
    const std::string_view name = section->name;
    const bool is_for_naming = std::ranges::any_of(
        named_prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
    if (is_for_naming && !named.contains(name) && unloaded.find(name) == std::string_view::npos) {
      findings.warn(code::unused, section->span, "no effect names [{}]", name);
    }
  }
}

}  // namespace civrules::author::lint
