#pragma once

#include <algorithm>
#include <optional>

#include "rules/ruleset.hpp"

// Walks over the conditions, formulas and texts of a ruleset's events.

namespace civrules {

/// Calls `visit` with the condition of each event effect, target and option.
void for_each_event_condition(const Ruleset& rules, auto&& visit) {
  const auto visit_all = [&](const auto& list) {
    for (const auto& rule : list) {
      visit(rule.condition);
    }
  };
  visit_all(rules.event_effects);
  visit_all(rules.targets);
  visit_all(rules.options);
}

/// Calls `visit` with each side of each of the condition's Formula requirements.
void for_each_formula(const Ruleset& rules, const Condition& condition, auto&& visit) {
  for_each_atom(condition, [&](const Condition& atom) {
    if (atom.requirement.kind == RequirementKind::formula) {
      const ComparedFormula& sides =
          rules.compared_formulas[atom.requirement.as<ComparedFormulaId>()];
      visit(sides.left);
      if (sides.right) {
        visit(*sides.right);
      }
    }
  });
}

/// Calls `visit` with the formulas of the effect's chance and cooldown.
void for_each_formula(const EventEffect& effect, auto&& visit) {
  if (effect.chance && effect.chance->formulas) {
    std::ranges::for_each(*effect.chance->formulas, visit);
  }
  if (effect.cooldown) {
    visit(*effect.cooldown);
  }
}

/// Calls `visit` with the target's formulas that are asked of the event, which are all but `by`.
void for_each_formula(const EventTarget& target, auto&& visit) {
  if (target.within) {
    visit(*target.within);
  }
  visit(target.count);
  visit(target.chance);
  visit(target.chance_sides);
}

/// Calls `visit(formula, span)` with each formula that is not in a requirement. `span` is that of
/// its section.
void for_each_event_formula(const Ruleset& rules, auto&& visit) {
  const auto visit_if = [&](const std::optional<Formula>& formula, Span span) {
    if (formula) {
      visit(*formula, span);
    }
  };
  for (const EventEffect& effect : rules.event_effects) {
    for_each_formula(effect, [&](const Formula& formula) { visit(formula, effect.span); });
  }
  for (const Outcome& outcome : rules.outcomes) {
    for_each_formula(outcome,
                     [&](const Formula& formula, auto&&) { visit(formula, outcome.span); });
    visit_if(outcome.delay, outcome.span);
  }
  for (const EventTarget& target : rules.targets) {
    for_each_formula(target, [&](const Formula& formula) { visit(formula, target.span); });
    visit_if(target.by, target.span);
  }
  for (const ChoiceOption& option : rules.options) {
    visit_if(option.weight, option.span);
  }
}

/// Calls `visit` with each effect of gaining the discovery, and of losing it.
void for_each_effect(const Discovery& discovery, const auto& visit) {
  std::ranges::for_each(discovery.gain_effects, visit);
  std::ranges::for_each(discovery.loss_effects, visit);
}

/// Calls `visit(text, span)` with each text that may have placeholders.
void for_each_event_text(const Ruleset& rules, auto&& visit) {
  const auto visit_all = [&](const auto& list, auto... texts) {
    for (const auto& rule : list) {
      (visit(rule.*texts, rule.span), ...);
    }
  };
  visit_all(rules.outcomes, &Outcome::message, &Outcome::label);
  visit_all(rules.choices, &EventChoice::title, &EventChoice::text);
  visit_all(rules.options, &ChoiceOption::text, &ChoiceOption::help, &ChoiceOption::closed_text);
}

}  // namespace civrules
