#include <algorithm>
#include <map>
#include <tuple>

#include "author/lint/checks/checks.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

/// The parts of a condition that must all hold, as text.
using ConditionRowTexts = std::set<std::string>;

ConditionRowTexts row_texts_of(const Ruleset& rules, const Condition& condition,
                               std::string_view side = "") {
  ConditionRowTexts rows;
  for (const Condition* part : conjuncts(condition)) {
    rows.insert(std::string(side) + describe(rules, *part));
  }
  return rows;
}

/// A section with an error or a warning may not say what its author meant, so it is not compared.
bool is_free_of_findings(Span header, const SectionOutline& outline, const LintFindings& findings) {
  const syntax::Section* section = outline.section_at(header);
  return section != nullptr && !section->damaged &&
         !findings.has_finding_in(header, SectionOutline::last_of(*section));
}

void check_effects(const Ruleset& rules, const SectionOutline& outline, LintFindings& findings) {
  // Effects are compared only within one package, as a plugin may repeat an effect of the ruleset
  // on purpose.
  std::map<std::tuple<PluginId, EffectType, int, MultiplierId, ConditionRowTexts>, const Effect*>
      seen;
  for (const Effect& effect : rules.effects) {
    if (effect.section.empty() || !is_free_of_findings(effect.span, outline, findings)) {
      continue;
    }
    const auto [at, is_new] =
        seen.try_emplace({effect.plugin, effect.type, effect.value, effect.multiplier,
                          row_texts_of(rules, effect.condition)},
                         &effect);
    if (!is_new) {
      findings
          .warn(code::repeated_rule, effect.span, "[{}] repeats [{}], so this {} counts twice",
                effect.section, at->second->section, name_of(effect.type))
          .hint("if that is meant, one section can have the whole value")
          .also(at->second->span, "the other is here");
    }
  }
}

void check_enablers(const Ruleset& rules, const SectionOutline& outline, LintFindings& findings) {
  constexpr std::size_t most_compared = 200;
  using EnablerRows = std::pair<const ActionEnabler*, ConditionRowTexts>;
  std::map<std::pair<PluginId, ActionId>, std::vector<EnablerRows>> by_action;
  for (const ActionEnabler& enabler : rules.enablers) {
    auto& group = by_action[{enabler.plugin, enabler.action}];
    if (group.size() < most_compared && !enabler.section.empty() &&
        is_free_of_findings(enabler.span, outline, findings)) {
      ConditionRowTexts rows = row_texts_of(rules, enabler.actor, "actor ");
      rows.merge(row_texts_of(rules, enabler.target, "target "));
      group.emplace_back(&enabler, std::move(rows));
    }
  }
  for (const auto& [key, group] : by_action) {
    for (const EnablerRows& narrow : group) {
      const auto wide = std::ranges::find_if(group, [&](const EnablerRows& other) {
        return std::ranges::includes(narrow.second, other.second) &&
               (other.second != narrow.second || other.first < narrow.first);
      });
      if (wide != group.end()) {
        findings
            .warn(code::repeated_rule, narrow.first->span,
                  "[{}] adds nothing, as [{}] already allows {} wherever it does",
                  narrow.first->section, wide->first->section, rules.actions[key.second].name)
            .also(wide->first->span, "the other is here");
      }
    }
  }
}

}  // namespace

void check_repeated_rules(const Ruleset& rules, const SectionOutline& outline,
                          LintFindings& findings) {
  check_effects(rules, outline, findings);
  check_enablers(rules, outline, findings);
}

}  // namespace civrules::author::lint
