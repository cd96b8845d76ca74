#include <algorithm>

#include "author/export/section_text.hpp"
#include "author/export/steps.hpp"

// Effects and action enablers. One with alternatives becomes several sections.

namespace civrules::author {
namespace {

using load::RulesetPart;

/// Calls `write(section, rule)` for each of the rules that a section of the export writes.
template <class IdType, class Rule>
void for_each_written(const RuleBook& book, const IdVector<IdType, Rule>& all, const auto& write) {
  BySection<const Rule*> by_section;
  for (const Rule& rule : all) {
    if (!rule.section.empty()) {
      by_section[key_of(rule.span)] = &rule;
    }
  }
  for (const WrittenSection& section : book.sections()) {
    if (const auto found = by_section.find(key_of(section.syntax.span));
        found != by_section.end()) {
      write(section, *found->second);
    }
  }
}

/// Puts `sections` in the place of the written one; or nothing, if there are obstacles.
void supersede(RuleBook& book, const WrittenSection& section, RulesetPart part,
               const std::vector<std::string>& sections, const Obstacles& obstacles) {
  const bool is_exported = book.refusals.admit(section.title(), obstacles);
  if (!section.is_of_plugin()) {
    book.manuscript.remove_section(
        section.syntax, is_exported
                            ? fmt::format("Restated at the end of {}.ruleset.", name_of(part))
                            : "Left out, as Freeciv cannot follow it.");
  }
  for (std::size_t i = 0; is_exported && i < sections.size(); ++i) {
    book.append(part, sections[i], section);
  }
}

void write_effect(RuleBook& book, const WrittenSection& section, const Effect& effect) {
  Obstacles obstacles;
  if (!info_of(effect.type).dialects.contains(Dialect::v3_0)) {
    obstacles.push_back(
        {effect.span, fmt::format("Freeciv 3.0 has no effect {}", name_of(effect.type))});
  } else if (section.part == RulesetPart::effects && section.syntax.peek("type") != nullptr &&
             reads_as_written(section, "reqs", effect.condition)) {
    return;
  }
  find_foreign_parts(book.rules, effect.condition, obstacles);
  std::vector<std::string> sections;
  if (obstacles.empty()) {
    for (const SignedList& list : counted_once(book.rules, effect, obstacles)) {
      const Effect part{.type = effect.type,
                        .value = static_cast<int>(std::int64_t{effect.value} * list.sign),
                        .multiplier = effect.multiplier};
      sections.push_back(
          effect_text(book.rules, book.claim_name(section.syntax.name), part, list.rows));
    }
  }
  supersede(book, section, RulesetPart::effects, sections, obstacles);
}

/// For each action, those of its amendments that Freeciv can test.
IdVector<ActionId, Condition> stock_amendments(RuleBook& book) {
  IdVector<ActionId, Condition> kept;
  for (const ActionType& action : book.rules.actions) {
    Condition& amendments = kept[kept.add({})];
    for (const Condition* part : conjuncts(action.amendments)) {
      Obstacles obstacles;
      find_foreign_parts(book.rules, *part, obstacles);
      if (book.refusals.admit(fmt::format("a requirement of the action {}", action.name),
                              obstacles)) {
        amendments.operands.push_back(*part);
      }
    }
  }
  return kept;
}

void write_enabler(RuleBook& book, const WrittenSection& section, const Enabler& enabler,
                   const Condition& amendments) {
  const Ruleset& rules = book.rules;
  const std::string& action = rules.actions[enabler.action].name;
  if (amendments.is_trivial() && reads_as_written(section, "actor_reqs", enabler.actor) &&
      reads_as_written(section, "target_reqs", enabler.target)) {
    return;
  }
  Obstacles obstacles;
  if (enabler.action.index() >= count_of<Action>) {
    obstacles.push_back({enabler.span, fmt::format("Freeciv 3.0 has no action {}", action)});
  }
  find_foreign_parts(rules, enabler.actor, obstacles);
  find_foreign_parts(rules, enabler.target, obstacles);
  std::vector<std::string> sections;
  if (obstacles.empty()) {
    const auto actors = alternatives_of(rules, Condition::all({enabler.actor, amendments}),
                                        enabler.span, obstacles);
    for (const StockList& target :
         alternatives_of(rules, enabler.target, enabler.span, obstacles)) {
      for (const StockList& actor : actors) {
        const std::string_view name = section.syntax.name;
        sections.push_back(fmt::format(
            "[{}]\n{}{}{}",
            book.claim_name(fmt::format("actionenabler{}", name.substr(name.find('_')))),
            entry_line("action", section_string(action)), list_text(rules, "actor_reqs", actor),
            list_text(rules, "target_reqs", target)));
      }
    }
  }
  supersede(book, section, RulesetPart::game, sections, obstacles);
}

}  // namespace

void write_effects(RuleBook& book) {
  for_each_written(book, book.rules.effects, [&](auto& section, const Effect& effect) {
    write_effect(book, section, effect);
  });
}

void write_enablers(RuleBook& book) {
  const IdVector<ActionId, Condition> amendments = stock_amendments(book);
  for_each_written(book, book.rules.enablers, [&](auto& section, const Enabler& enabler) {
    write_enabler(book, section, enabler, amendments[enabler.action]);
  });
}

}  // namespace civrules::author
