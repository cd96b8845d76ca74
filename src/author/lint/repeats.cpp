#include <algorithm>
#include <map>
#include <tuple>

#include "author/lint/checks.hpp"
#include "base/text.hpp"
#include "rules/wording.hpp"

namespace civrules::author::lint {
namespace {

/// The parts of a condition that must all hold, as text.
using Rows = std::set<std::string>;

Rows rows_in(const Ruleset& rules, const Condition& condition, std::string_view side = "") {
  Rows rows;
  for (const Condition* part : conjuncts(condition)) {
    rows.insert(std::string(side) + describe(rules, *part));
  }
  return rows;
}

/// A section with a finding may not say what was meant.
bool is_sound(Span header, const SectionOutline& outline, const Findings& findings) {
  const syntax::Section* section = outline.section_at(header);
  return section != nullptr && !section->damaged &&
         !findings.touch(header, SectionOutline::last_of(*section));
}

void check_effects(const Ruleset& rules, const SectionOutline& outline, Findings& findings) {
  // A plugin may well add to the ruleset's own effect.
  std::map<std::tuple<PluginId, EffectType, int, MultiplierId, Rows>, const Effect*> seen;
  for (const Effect& effect : rules.effects) {
    if (effect.section.empty() || !is_sound(effect.span, outline, findings)) {
      continue;
    }
    const auto [at, is_new] =
        seen.try_emplace({effect.plugin, effect.type, effect.value, effect.multiplier,
                          rows_in(rules, effect.condition)},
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

void check_enablers(const Ruleset& rules, const SectionOutline& outline, Findings& findings) {
  constexpr std::size_t most_compared = 200;
  using Written = std::pair<const Enabler*, Rows>;
  std::map<std::pair<PluginId, ActionId>, std::vector<Written>> by_action;
  for (const Enabler& enabler : rules.enablers) {
    auto& group = by_action[{enabler.plugin, enabler.action}];
    if (group.size() < most_compared && !enabler.section.empty() &&
        is_sound(enabler.span, outline, findings)) {
      Rows rows = rows_in(rules, enabler.actor, "actor ");
      rows.merge(rows_in(rules, enabler.target, "target "));
      group.emplace_back(&enabler, std::move(rows));
    }
  }
  for (const auto& [key, group] : by_action) {
    for (const Written& narrow : group) {
      const auto wide = std::ranges::find_if(group, [&](const Written& other) {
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

void report_twice(const syntax::Value& first, const syntax::Value& second, std::string_view where,
                  Findings& findings) {
  findings.warn(code::redundant, second.span, "\"{}\" is in {} twice", second.text, where)
      .also(first.span, "the other is here");
}

void check_list(const syntax::Entry& list, Findings& findings) {
  std::map<std::string, const syntax::Value*> seen;
  for (const syntax::Value& value : list.values) {
    const auto [at, is_new] = seen.try_emplace(lower_case(value.text), &value);
    if (!is_new && value.is_string() && value.read && !value.text.empty()) {
      report_twice(*at->second, value, fmt::format("\"{}\"", list.key.text), findings);
    }
  }
}

}  // namespace

void check_repeated_names(const SectionOutline& outline, Findings& findings) {
  // The lists in which neither order nor number counts.
  constexpr auto sets = name_list("flags", "roles", "cargo", "targets", "embarks", "disembarks",
                                  "native_to", "conflicts", "hidden_by", "causes", "rmcauses");
  for (const syntax::Section* section : outline.sections()) {
    for (const std::string_view key : sets) {
      if (const syntax::Entry* list = section->peek(key)) {
        check_list(*list, findings);
      }
    }
    const syntax::Entry* first = section->peek("req1");
    const syntax::Entry* second = section->peek("req2");
    if (first != nullptr && second != nullptr &&
        same_name(first->value().text, second->value().text) &&
        !same_name(first->value().text, "None") && first->value().text != "Never") {
      report_twice(first->value(), second->value(), "the prerequisites", findings);
    }
  }
}

void check_repeats(const Ruleset& rules, const SectionOutline& outline, Findings& findings) {
  check_effects(rules, outline, findings);
  check_enablers(rules, outline, findings);
}

}  // namespace civrules::author::lint
