#include "author/diff/event_nodes.hpp"

#include <map>

#include <fmt/core.h>

#include "author/diff/written_entries.hpp"
#include "load/sections/outline.hpp"
#include "rules/events/rule_parts.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

/// Only what differs from its default becomes an entry, so that two rules are not alike merely for
/// all that they leave out.
class EventNodeWriter {
 public:
  EventNodeWriter(const Ruleset& rules, std::span<const load::RulesPackage> packages,
                  RuleGraph& graph)
      : rules_(rules), nameless_(rules), graph_(graph) {
    // A formula that counts a target then reads the same whatever that section is called.
    for (EventTarget& target : nameless_.targets) {
      target.section = "target";
    }
    const load::SectionOutline outline(packages);
    for (const syntax::Section* section : outline.sections()) {
      for (const syntax::SectionTable& table : section->tables) {
        for (const syntax::EntrySet& row : table.rows) {
          rows_.emplace(load::start_of(row.span), &row);
        }
      }
    }
    reserve("outcome", rules.outcomes, outcomes_);
    reserve("target", rules.targets, targets_);
    reserve("choice", rules.choices, choices_);
    reserve("option", rules.options, options_);
  }

  void write_all() {
    for (const EventEffect& effect : rules_.event_effects) {
      const Outcome& outcome = rules_.outcomes[effect.outcome];
      write(graph_.add({.kind = std::string(effect_kind),
                        .name = std::string(name_of(outcome.kind)),
                        .identity = RuleIdentity::content,
                        .span = effect.span,
                        .description = fmt::format("{}, on {}", effect.section,
                                                   rules_.events[effect.event].name)}),
            effect);
    }
    write_each(rules_.outcomes, outcomes_);
    write_each(rules_.targets, targets_);
    write_each(rules_.choices, choices_);
    write_each(rules_.options, options_);
  }

 private:
  template <class IdType, class Rule>
  void reserve(std::string_view kind, const IdVector<IdType, Rule>& rules,
               IdVector<IdType, RuleNodeId>& nodes) {
    for (const Rule& rule : rules) {
      nodes.add(graph_.add({.kind = std::string(kind),
                            .name = rule.section,
                            .identity = RuleIdentity::links,
                            .span = rule.span}));
    }
  }

  void write_each(const auto& rules, const auto& nodes) {
    for (const auto id : rules.ids()) {
      write(nodes[id], rules[id]);
    }
  }

  void write(RuleNodeId id, const auto& rule) {
    add(rule);
    links_.push_back({"count", std::exchange(counted_, {})});
    graph_[id].entries = out_.take();
    graph_[id].links = std::exchange(links_, {});
  }

  void note_counts(const Formula& formula) {
    for_each_counted_target(formula,
                            [&](EventTargetId target) { counted_.push_back(targets_[target]); });
  }

  void formula(const std::string& key, const std::optional<Formula>& value) {
    note_counts(value.value_or(Formula()));
    out_(key, value);
  }

  void formulas(const std::string& key, std::initializer_list<Formula> values) {
    std::vector<std::string> texts;
    for (const Formula& value : values) {
      note_counts(value);
      texts.push_back(describe(nameless_, value));
    }
    out_.list(key, texts);
  }

  void condition(const Condition& value) {
    for_each_formula(rules_, value, [&](const Formula& side) { note_counts(side); });
    out_("reqs", value);
  }

  void text(const std::string& key, const MessageTemplate& message) {
    if (!message.empty()) {
      out_(key, message);
    }
  }

  template <class IdType>
  void link(std::string_view key, const IdVector<IdType, RuleNodeId>& nodes,
            const std::vector<IdType>& ids) {
    RuleLink& added = links_.emplace_back(RuleLink{key});
    for (const IdType id : ids) {
      if (id) {
        added.nodes.push_back(nodes[id]);
      }
    }
  }

  void table(const std::string& key, const auto& records) {
    std::vector<std::string> rows;
    for (const auto& record : records) {
      rows.push_back(row_as_written(*rows_.at(load::start_of(record.span))));
    }
    if (!rows.empty()) {
      out_.list(key, rows);
    }
  }

  void add(const EventEffect& effect) {
    out_("event", effect.event);
    condition(effect.condition);
    if (const auto& chance = effect.chance) {
      const auto [low, high, sides] = chance->formulas.value_or(std::array<Formula, 3>{
          {{.number = chance->low}, {.number = chance->high}, {.number = chance->sides}}});
      formulas("req_random_range", {low, high, sides});
      // The name of a die starts with that of its plugin.
      const std::string& die = rules_.dice[chance->die].name;
      if (const std::size_t colon = die.find(':'); colon != std::string::npos) {
        out_("req_random_die", std::string_view(die).substr(colon + 1));
      }
    }
    out_("once", effect.once);
    formula("cooldown", effect.cooldown);
    add(rules_.outcomes[effect.outcome]);
  }

  void add(const Outcome& outcome) {
    const OutcomeInfo& info = info_of(outcome.kind);
    const bool is_choice = outcome.kind == OutcomeKind::choice;
    out_("type", info.name);
    if (const std::string_view named = value_name(rules_, outcome); !named.empty() && !is_choice) {
      out_("value", named);
    } else if (takes_amount(outcome.kind)) {
      formula("value", outcome.amount);
    }
    text("value", outcome.label);
    if (info.keys.contains(OutcomeKey::amount)) {
      formula("amount", outcome.amount);
    }
    if (info.keys.contains(OutcomeKey::range)) {
      out_("range", outcome.range);
    }
    if (outcome.picks_free_tech) {
      out_("pick", std::string_view("free"));
    }
    formula("turns", outcome.turns);
    table("units", outcome.units);
    table("cities", outcome.cities);
    text("message", outcome.message);
    if (outcome.audience != Outcome().audience) {
      out_.set("audience", outcome.audience);
    }
    formula("delay", outcome.delay);
    link("choice", choices_, {is_choice ? outcome.as<EventChoiceId>() : EventChoiceId()});
    link("target", targets_, {outcome.target});
    link("then", outcomes_, outcome.then);
    link("otherwise", outcomes_, {outcome.otherwise});
  }

  void add(const EventTarget& target) {
    out_("kind", target.kind);
    out_("of", target.owners);
    formula("within", target.within);
    condition(target.condition);
    out_("pick", target.pick);
    formula("by", target.by);
    formula("count", target.count);
    formulas("chance", {target.chance, target.chance_sides});
    out_("keep_player", target.keeps_player);
  }

  void add(const EventChoice& choice) {
    text("title", choice.title);
    text("text", choice.text);
    const auto position = std::ranges::find(choice.options, choice.default_option);
    out_("default", position == choice.options.end() ? 1 : position - choice.options.begin() + 1);
    link("options", options_, choice.options);
  }

  void add(const ChoiceOption& option) {
    text("text", option.text);
    text("help", option.help);
    text("closed", option.closed_text);
    condition(option.condition);
    formula("weight", option.weight);
    add(rules_.outcomes[option.outcome]);
  }

  const Ruleset& rules_;
  Ruleset nameless_;
  RuleGraph& graph_;
  /// The rows of all tables, by where they start.
  std::map<load::SourceSortKey, const syntax::EntrySet*> rows_;
  IdVector<OutcomeId, RuleNodeId> outcomes_;
  IdVector<EventTargetId, RuleNodeId> targets_;
  IdVector<EventChoiceId, RuleNodeId> choices_;
  IdVector<ChoiceOptionId, RuleNodeId> options_;

  // The parts of the node being written.
  RuleEntryWriter out_{nameless_};
  std::vector<RuleLink> links_;
  std::vector<RuleNodeId> counted_;
};

}  // namespace

void add_event_nodes(const Ruleset& rules, std::span<const load::RulesPackage> packages,
                     RuleGraph& graph) {
  EventNodeWriter(rules, packages, graph).write_all();
}

}  // namespace civrules::author
