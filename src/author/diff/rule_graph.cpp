#include "author/diff/rule_graph.hpp"

#include <algorithm>

#include "author/diff/event_nodes.hpp"
#include "author/diff/written_entries.hpp"
#include "base/hash.hpp"
#include "rules/wording.hpp"
#include "rules/words/condition_words.hpp"

namespace civrules::author {
namespace {

std::set<std::string_view> enabled_actions(const Ruleset& rules) {
  std::set<std::string_view> names;
  for (const ActionEnabler& enabler : rules.enablers) {
    names.insert(rules.actions[enabler.action].name);
  }
  return names;
}

/// A copy in which no row is left out of its description.
Condition without_quiet_rows(Condition condition) {
  condition.quiet = false;
  for (Condition& operand : condition.operands) {
    operand = without_quiet_rows(std::move(operand));
  }
  return condition;
}

void add_definition_nodes(const Ruleset& rules, const Ruleset& other, RuleGraph& graph) {
  const std::set<std::string_view> enabled = enabled_actions(rules);
  const std::set<std::string_view> enabled_by_other = enabled_actions(other);
  const auto is_in_both = [&](std::string_view action) {
    return enabled.contains(action) && enabled_by_other.contains(action);
  };
  // Within one version, gaining or losing its enablers puts an action in such lists or takes it
  // out.
  const auto counts_as_blocker = [&](std::string_view action) {
    return rules.dialect == other.dialect ? is_in_both(action) : enabled.contains(action);
  };
  for (const DefinitionKind kind : values_of<DefinitionKind>()) {
    for (const DefinitionRef thing : all_of_kind(rules, kind)) {
      const NamedDefinition& definition = definition_of(rules, thing);
      // A variable exists only through the rules that name it, and an action through its enablers.
      if (kind == DefinitionKind::variable ||
          (kind == DefinitionKind::action && !is_in_both(definition.name))) {
        continue;
      }
      RuleEntries entries = entries_of(rules, thing, {rules.dialect, other.dialect});
      for (RuleEntry& entry : entries) {
        if (entry.key == "blocked_by") {
          std::erase_if(entry.items, [&](auto& name) { return !counts_as_blocker(name); });
        }
      }
      graph.add({.kind = std::string(name_of(kind)),
                 .name = definition.name,
                 .span = definition.span,
                 .entries = std::move(entries),
                 .cosmetic_keys = {"name", "helptext", "plural", "leaders", "cities", "color",
                                   "first_msg", "cons_msg", "gainText", "lossText"}});
    }
  }
}

template <class Flag>
void add_flag_nodes(std::string_view kind, const FlagNames<Flag>& flags, RuleGraph& graph) {
  for (std::size_t i = count_of<Flag>; i < flags.names().size(); ++i) {
    const auto flag = static_cast<Flag>(i);
    if (!flags.help(flag).empty()) {
      graph.add({.kind = std::string(kind),
                 .name = std::string(flags[flag]),
                 .entries = {{"helptxt", RuleEntry::Form::text, {std::string(flags.help(flag))}}},
                 .cosmetic_keys = {"helptxt", ""}});
    }
  }
}

void add_parameter_nodes(const Ruleset& rules, RuleGraph& graph) {
  const auto add = [&](std::string_view kind, std::string_view name, std::string key,
                       std::string value) {
    graph.add({.kind = std::string(kind),
               .name = std::string(name),
               .entries = {{std::move(key), RuleEntry::Form::text, {std::move(value)}}}});
  };
  add(parameters_kind, "datafile", "version", std::string(name_of(rules.dialect)));
  for (auto& [section, entries] : parameter_entries(rules)) {
    graph.add({.kind = std::string(parameters_kind),
               .name = std::string(section),
               .entries = std::move(entries)});
  }
  for (const SettingInfo& info : setting_table()) {
    add(setting_kind, info.name, "value",
        format_setting(info.setting, rules.settings[info.setting]));
  }
  add(setting_kind, "startunits", "value", rules.settings.start_units);
  add(setting_kind, "nationset", "value", rules.settings.nation_set);
  for (const auto& [key, text] : rules.scripts.data) {
    add("script_data", key, "value", text);
  }
}

/// The other quantities of a cell have nothing of their own, and show in the terrains' entries.
void add_layer_nodes(const Ruleset& rules, RuleGraph& graph) {
  for (const CellQuantity& quantity : rules.cell_quantities) {
    if (quantity.kind == CellQuantity::Kind::layer) {
      const std::string cap = quantity.max ? decimal_text(*quantity.max, cell_unit) : "";
      graph.add({.kind = "layer",
                 .name = quantity.name,
                 .span = quantity.span,
                 .entries = {{"max", RuleEntry::Form::text, {cap}}}});
    }
  }
}

void add_clause_nodes(const Ruleset& rules, RuleGraph& graph) {
  for (const TreatyClauseKind kind : values_of<TreatyClauseKind>()) {
    if (const auto& clause = rules.diplomacy.clauses[kind]) {
      RuleEntryWriter out(rules);
      out("giver_reqs", clause->giver_reqs);
      out("receiver_reqs", clause->receiver_reqs);
      out("either_reqs", clause->either_reqs);
      graph.add({.kind = "clause",
                 .name = std::string(name_of(kind)),
                 .span = std::max({clause->giver_reqs.span, clause->receiver_reqs.span},
                                  [](Span a, Span b) { return a.file < b.file; }),
                 .entries = out.take()});
    }
  }
}

/// An effect that a version implies follows from other rules, whose own changes are reported. It
/// counts only where the other ruleset has to write that type out. The same goes for a row that it
/// implies.
void add_effect_nodes(const Ruleset& rules, const Ruleset& other, RuleGraph& graph) {
  BitSet<EffectType, effect_type_count> written_by_other;
  for (const Effect& effect : other.effects) {
    written_by_other.set(effect.type,
                         written_by_other.contains(effect.type) || !effect.section.empty());
  }
  for (Effect effect : rules.effects) {
    effect.condition = without_quiet_rows(std::move(effect.condition));
    if (effect.section.empty() && !written_by_other.contains(effect.type)) {
      continue;
    }
    std::string description = in_words(rules, effect).plain();
    if (effect.type == EffectType::output_penalty_tile &&
        rules.city.celebration_spares_tile_penalty && !other.city.celebration_spares_tile_penalty) {
      effect.condition = Condition::all(
          {effect.condition,
           Condition::negation(Condition::atom(requirement_of(
               RequirementKind::city_status, CityStatus::celebration, Range::city)))});
    }
    RuleEntryWriter out(rules);
    out("type", name_of(effect.type));
    out("value", effect.value);
    if (effect.multiplier) {
      out("multiplier", effect.multiplier);
    }
    out("reqs", effect.condition);
    graph.add({.kind = std::string(effect_kind),
               .name = std::string(name_of(effect.type)),
               .identity = RuleIdentity::content,
               .span = effect.span,
               .entries = out.take(),
               .description = std::move(description)});
  }
}

/// A second enabler that says the same adds nothing.
void add_enabler_nodes(const Ruleset& rules, RuleGraph& graph) {
  std::set<std::array<std::string, 3>> seen;
  for (ActionEnabler enabler : rules.enablers) {
    enabler.actor = without_quiet_rows(std::move(enabler.actor));
    enabler.target = without_quiet_rows(std::move(enabler.target));
    RuleEntryWriter out(rules);
    out("action", enabler.action);
    out("actor_reqs", enabler.actor);
    out("target_reqs", enabler.target);
    RuleEntries entries = out.take();
    if (seen.insert({entries[0].text(), entries[1].text(), entries[2].text()}).second) {
      graph.add({.kind = std::string(enabler_kind),
                 .name = rules.actions[enabler.action].name,
                 .identity = RuleIdentity::content,
                 .span = enabler.span,
                 .entries = std::move(entries),
                 .description = in_words(rules, enabler).plain()});
    }
  }
}

/// Links can form cycles, so a signature takes in a fixed number of steps. What lies further off is
/// still compared, once the nodes before it have been paired.
void add_signatures(RuleGraph& graph) {
  constexpr int steps = 8;
  for (RuleNode& node : graph) {
    node.signature = mix(0, node.kind);
    for (const RuleEntry& entry : node.entries) {
      node.signature = mix(mix(node.signature, entry.key), entry.text());
    }
  }
  for (int step = 0; step < steps; ++step) {
    IdVector<RuleNodeId, std::uint64_t> earlier;
    for (const RuleNode& node : graph) {
      earlier.add(node.signature);
    }
    for (RuleNode& node : graph) {
      for (const RuleLink& link : node.links) {
        node.signature = mix(node.signature, link.key);
        for (const RuleNodeId next : link.nodes) {
          node.signature = mix(node.signature, earlier[next]);
        }
      }
    }
  }
}

}  // namespace

const RuleEntry* RuleNode::find(std::string_view key) const {
  const auto found = std::ranges::find(entries, key, &RuleEntry::key);
  return found == entries.end() ? nullptr : &*found;
}

Span RuleNode::span_of(std::string_view key) const {
  key = key.substr(0, key.find('.'));
  for (const syntax::Section* section : sections) {
    if (const syntax::SectionEntry* entry = section->peek(key)) {
      return entry->key.span;
    }
    for (const syntax::SectionTable& table : section->tables) {
      if (table.name.text == key) {
        return table.name.span;
      }
    }
  }
  return span;
}

RuleGraph rule_graph_of(const Ruleset& rules, std::span<const load::RulesPackage> packages,
                        const Ruleset& other) {
  RuleGraph graph;
  add_parameter_nodes(rules, graph);
  add_definition_nodes(rules, other, graph);
  add_layer_nodes(rules, graph);
  add_clause_nodes(rules, graph);
  add_flag_nodes("unit_flag", rules.unit_flags, graph);
  add_flag_nodes("unit_class_flag", rules.unit_class_flags, graph);
  add_flag_nodes("terrain_flag", rules.terrain_flags, graph);
  add_flag_nodes("extra_flag", rules.extra_flags, graph);
  add_flag_nodes("tech_flag", rules.tech_flags, graph);
  add_flag_nodes("building_flag", rules.building_flags, graph);
  add_effect_nodes(rules, other, graph);
  add_enabler_nodes(rules, graph);
  add_event_nodes(rules, packages, graph);
  add_written_entries(rules, packages, graph);
  add_signatures(graph);
  return graph;
}

}  // namespace civrules::author
