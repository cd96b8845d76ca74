#include <fmt/core.h>

#include "author/export/sections/section_text.hpp"
#include "author/export/sections/steps.hpp"
#include "author/versions_text.hpp"

// Exports effects and action enablers. One whose condition has alternatives becomes several
// sections.

namespace civrules::author {
namespace {

using load::RulesetPart;

/// Calls `write(section, rule)` for each rule that was loaded from one of the draft's sections.
template <class IdType, class Rule>
void for_each_rule_with_section(const ExportDraft& draft, const IdVector<IdType, Rule>& all,
                                const auto& write) {
  LoadedBySection<const Rule*> by_section;
  for (const Rule& rule : all) {
    if (!rule.section.empty()) {
      by_section[load::start_of(rule.span)] = &rule;
    }
  }
  for (const SourceSection& section : draft.sections()) {
    if (const auto found = by_section.find(load::start_of(section.syntax.span));
        found != by_section.end()) {
      write(section, *found->second);
    }
  }
}

/// Replaces the source section with `sections`. If there are problems, the rule is refused and only
/// removed.
void replace_section(ExportDraft& draft, const SourceSection& section, RulesetPart part,
                     const std::vector<std::string>& sections, const ExportProblems& problems) {
  const bool is_exported = draft.unsupported.accept_or_refuse(section.title(), problems);
  if (!section.is_from_plugin()) {
    draft.editor.remove_section(
        section.syntax, is_exported
                            ? fmt::format("Restated at the end of {}.ruleset.", name_of(part))
                            : "Left out, as Freeciv cannot follow it.");
  }
  for (std::size_t i = 0; is_exported && i < sections.size(); ++i) {
    draft.append(part, sections[i], section);
  }
}

void write_effect(ExportDraft& draft, const SourceSection& section, const Effect& effect) {
  ExportProblems problems;
  if (!info_of(effect.type).dialects.contains(draft.rules.dialect)) {
    problems.push_back(
        {effect.span, fmt::format("{} has no effect {}", server_name(draft.rules.dialect),
                                  name_of(effect.type))});
  } else if (section.part == RulesetPart::effects && section.syntax.peek("type") != nullptr &&
             is_stock_as_written(draft.rules, section, "reqs", effect.condition)) {
    return;
  }
  draft.find_problems(effect.condition, problems);
  if (!info_of(effect.type).context.contains(ContextSlot::player)) {
    refuse_world_markers(draft.rules, effect.condition, name_of(effect.type), problems);
  }
  std::vector<std::string> sections;
  if (problems.empty()) {
    for (const SignedRequirementList& list : to_signed_lists(draft.rules, effect, problems)) {
      const Effect part{.type = effect.type,
                        .value = static_cast<int>(std::int64_t{effect.value} * list.sign),
                        .multiplier = effect.multiplier};
      sections.push_back(
          effect_text(draft, draft.reserve_section_name(section.syntax.name), part, list.rows));
    }
  }
  replace_section(draft, section, RulesetPart::effects, sections, problems);
}

/// A player's markers stand in its cities, so they cannot decide whether it may found the first.
void find_actor_problems(const ExportDraft& draft, const ActionType& action, const Condition& actor,
                         ExportProblems& problems) {
  draft.find_problems(actor, problems);
  for_each_atom(actor, [&](const Condition& atom) {
    if (action.result == ActionResult::found_city && atom.requirement.range >= Range::player &&
        can_be_marked(draft.rules, atom.requirement)) {
      problems.push_back({atom.span, "a player has no marker until it has founded a city"});
    }
  });
}

/// For each action, its amendments. If Freeciv cannot test one, the action becomes impossible.
IdVector<ActionId, Condition> stock_amendments(ExportDraft& draft) {
  IdVector<ActionId, Condition> kept;
  for (const ActionType& action : draft.rules.actions) {
    ExportProblems problems;
    find_actor_problems(draft, action, action.amendments, problems);
    kept.add(draft.unsupported.accept_or_refuse("the action " + action.name, problems)
                 ? action.amendments
                 : Condition::never());
  }
  return kept;
}

void write_enabler(ExportDraft& draft, const SourceSection& section, const ActionEnabler& enabler,
                   const Condition& amendments) {
  const Ruleset& rules = draft.rules;
  const std::string action =
      stock_value_text(rules, requirement_of(RequirementKind::action, enabler.action, Range::local))
          .value_or(rules.actions[enabler.action].name);
  const bool has_actions_file = rules.dialect >= Dialect::v3_2;
  if (amendments.is_trivial() &&
      is_stock_as_written(draft.rules, section, "actor_reqs", enabler.actor) &&
      is_stock_as_written(draft.rules, section, "target_reqs", enabler.target)) {
    return;
  }
  ExportProblems problems;
  if (rules.dialect == Dialect::v3_0 && enabler.action.index() >= count_of<Action>) {
    problems.push_back({enabler.span, fmt::format("Freeciv 3.0 has no action {}", action)});
  }
  find_actor_problems(draft, rules.actions[enabler.action], enabler.actor, problems);
  draft.find_problems(enabler.target, problems);
  refuse_world_markers(rules, enabler.target, "many a target", problems);
  std::vector<std::string> sections;
  if (problems.empty()) {
    const auto actors =
        to_stock_lists(rules, Condition::all({enabler.actor, amendments}), enabler.span, problems);
    for (const StockRequirementList& target :
         to_stock_lists(rules, enabler.target, enabler.span, problems)) {
      for (const StockRequirementList& actor : actors) {
        const std::string_view name = section.syntax.name;
        sections.push_back(fmt::format(
            "[{}]\n{}{}{}",
            draft.reserve_section_name(fmt::format("actionenabler{}", name.substr(name.find('_')))),
            entry_line("action", section_string(action)), list_text(draft, "actor_reqs", actor),
            list_text(draft, "target_reqs", target)));
      }
    }
  }
  replace_section(draft, section, has_actions_file ? RulesetPart::actions : RulesetPart::game,
                  sections, problems);
}

}  // namespace

void write_effects(ExportDraft& draft) {
  for_each_rule_with_section(draft, draft.rules.effects, [&](auto& section, const Effect& effect) {
    write_effect(draft, section, effect);
  });
}

void write_enablers(ExportDraft& draft) {
  const IdVector<ActionId, Condition> amendments = stock_amendments(draft);
  for_each_rule_with_section(draft, draft.rules.enablers,
                             [&](auto& section, const ActionEnabler& enabler) {
                               write_enabler(draft, section, enabler, amendments[enabler.action]);
                             });
}

}  // namespace civrules::author
