#include "author/export/lua/discoveries.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "author/export/lua/conditions.hpp"
#include "author/export/lua/outcomes.hpp"
#include "rules/events/rule_parts.hpp"

namespace civrules::author {
namespace {

using LuaFields = std::vector<std::string>;

/// An expression over `tile`.
std::string lua_factor(LuaScriptTables& tables, const DiscoveryFactor& factor,
                       bool is_of_cells_there) {
  switch (factor.op) {
    case DiscoveryFactor::Op::cell:
      return fmt::format("share(cell_value(tile, {}) / {})", tables.refer_to(factor.quantity),
                         factor.scale);
    case DiscoveryFactor::Op::neighbourhood:
      return fmt::format("share(mean_around(tile, {}{}) / {})", tables.refer_to(factor.quantity),
                         is_of_cells_there ? ", true" : "", factor.scale);
    case DiscoveryFactor::Op::inverse:
      return "(1 - " + lua_factor(tables, factor.operands.front(), is_of_cells_there) + ")";
    case DiscoveryFactor::Op::square: break;
  }
  return "(" + lua_factor(tables, factor.operands.front(), is_of_cells_there) + " ^ 2)";
}

std::string lua_product(LuaScriptTables& tables, std::string first,
                        const std::vector<DiscoveryFactor>& factors, bool is_of_cells_there) {
  for (const DiscoveryFactor& factor : factors) {
    first += (first.empty() ? "" : "\n    * ") + lua_factor(tables, factor, is_of_cells_there);
  }
  return first;
}

/// The name of a function of `change`, with its arguments.
std::string lua_change(const Ruleset& rules, const DiscoveryEffect& effect) {
  constexpr auto functions = name_list("add_knowledge", "remove_knowledge", "modify_limit",
                                       "add_trait", "remove_trait", "modify");
  const std::string name = effect.knowledge ? rules.knowledges[effect.knowledge].name
                           : effect.trait   ? trait_key(rules, effect.trait)
                                            : std::string(name_of(effect.modifier));
  return fmt::format(R"({{ "{}", {}, {} }})", functions[index_of(effect.kind)], lua_string(name),
                     effect.amount);
}

/// What happens at a gain, or at a loss. `plain` is the news if the author wrote none.
std::string lua_gain_or_loss(LuaScriptTables& tables, LuaFields fields,
                             const std::vector<DiscoveryEffect>& effects,
                             const MessageTemplate& text, const std::string& plain) {
  LuaFields changes;
  LuaFields outcomes;
  for (const DiscoveryEffect& effect : effects) {
    if (effect.kind == DiscoveryEffect::Kind::apply) {
      outcomes.push_back(tables.refer_to(effect.outcome));
    } else {
      changes.push_back(lua_change(tables.rules, effect));
    }
  }
  if (!changes.empty()) {
    fields.push_back("changes = " + lua_table(changes));
  }
  if (!outcomes.empty()) {
    fields.push_back("outcomes = " + lua_table(outcomes));
  }
  fields.push_back("message = " + (text.empty() ? plain : lua_message(tables.rules, text)));
  return lua_block(fields);
}

void add_rivals(const LuaScriptTables& tables, DiscoveryId id, LuaFields& fields) {
  const Ruleset& rules = tables.rules;
  const Discovery& discovery = rules.discoveries[id];
  const auto lists = [](const std::vector<DiscoveryId>& rivals, DiscoveryId rival) {
    return std::ranges::count(rivals, rival) > 0;
  };
  LuaFields drives_out;
  LuaFields kept_out_by;
  bool is_rival = false;
  for (const DiscoveryId other_id : rules.discoveries.ids()) {
    const Discovery& other = rules.discoveries[other_id];
    if (lists(discovery.drives_out, other_id)) {
      drives_out.push_back(lua_string(other.name));
    }
    if (lists(discovery.kept_out_by, other_id) ||
        (lists(other.drives_out, id) && !lists(discovery.drives_out, other_id))) {
      kept_out_by.push_back(lua_string(other.name));
    }
    is_rival = is_rival || lists(other.drives_out, id) || lists(other.kept_out_by, id);
  }
  if (is_rival || !drives_out.empty() || !kept_out_by.empty()) {
    fields.push_back(fmt::format("is_rival = true, drives_out = {}, kept_out_by = {}",
                                 lua_table(drives_out), lua_table(kept_out_by)));
  }
}

bool can_be_had(const Ruleset& rules, CityKnowledgeId id) {
  bool is_given = rules.knowledges[id].initial_value > 0;
  for (const Discovery& discovery : rules.discoveries) {
    for_each_effect(discovery, [&](const DiscoveryEffect& effect) {
      is_given = is_given || effect.knowledge == id;
    });
  }
  return is_given;
}

std::string lua_knowledge(LuaScriptTables& tables, const CityKnowledge& knowledge) {
  std::string drive = fmt::format("{}", knowledge.drive_pct / 100.0);
  if (knowledge.drive == CityKnowledge::Drive::farmland) {
    tables.refer_to(id_of(CellMeasure::arability));
    tables.refer_to(id_of(CellMeasure::accessibility));
    drive += " * farmland_drive(city)";
  } else if (knowledge.drive == CityKnowledge::Drive::population) {
    drive += " * population_drive(city, limit)";
  }
  return fmt::format(
      "table.insert(knowledges, {})\n",
      lua_block(
          std::array{fmt::format("name = {}, days = {}, base_limit = {}",
                                 lua_string(knowledge.name), knowledge.days, knowledge.base_limit),
                     fmt::format("drive = function(city, limit, tile)\n  return {}\nend",
                                 lua_product(tables, drive, knowledge.factors,
                                             knowledge.drive == CityKnowledge::Drive::water))}));
}

}  // namespace

std::string trait_key(const Ruleset& rules, CityTraitId id) {
  return fmt::format("{}_{}", name_of(rules.traits[id].kind), rules.traits[id].name);
}

std::string lua_discovery(LuaScriptTables& tables, DiscoveryId id, ExportProblems& problems) {
  tables.needs_discoveries = true;
  const Discovery& discovery = tables.rules.discoveries[id];
  const auto add_condition = [&](LuaFields& fields, std::string_view key, const Condition& test) {
    if (!test.is_trivial()) {
      fields.push_back(fmt::format("{} = {}", key, lua_condition(tables, test, {}, problems)));
    }
  };
  LuaFields fields{fmt::format("name = {}, title = {}, days = {}", lua_string(discovery.name),
                               lua_string(discovery.display_name), discovery.days)};
  if (!discovery.factors.empty()) {
    fields.push_back(fmt::format("factor = function(tile)\n  return {}\nend",
                                 lua_product(tables, "", discovery.factors, false)));
  }
  LuaFields gain;
  add_condition(gain, "when", discovery.gain);
  fields.push_back(
      "gain = " +
      lua_gain_or_loss(
          tables, gain, discovery.gain_effects, discovery.gain_text,
          R"({ "In ", word.year, ", ", word.city, " is the first of your cities to know ", word.thing, "." })"));
  add_condition(fields, "holds", discovery.hold);
  fields.push_back(
      "loss = " +
      lua_gain_or_loss(
          tables, {}, discovery.loss_effects, discovery.loss_text,
          R"({ "By ", word.year, ", none of your cities remembers ", word.thing, "." })"));
  if (discovery.spread_pct) {
    fields.push_back(fmt::format("spread_chance = {}", *discovery.spread_pct));
  }
  add_condition(fields, "spreads_when", discovery.spread);
  add_rivals(tables, id, fields);
  for (const DiscoveryId other : tables.left_out.discoveries) {
    if (std::ranges::count(discovery.kept_out_by, other) > 0 ||
        std::ranges::count(tables.rules.discoveries[other].drives_out, id) > 0) {
      problems.push_back({discovery.span, "a rival that keeps it out is left out"});
    }
  }
  return fmt::format("discovery({})\n", lua_block(fields));
}

std::string lua_discovery_settings(LuaScriptTables& tables) {
  const Ruleset& rules = tables.rules;
  const DiscoveryRules& settings = rules.discovery;
  LuaFields first_group;
  std::string knowledges;
  for (const CityKnowledgeId id : rules.knowledges.ids()) {
    const CityKnowledge& knowledge = rules.knowledges[id];
    knowledges += can_be_had(rules, id) ? lua_knowledge(tables, knowledge) : "";
    if (knowledge.initial_value > 0) {
      first_group.push_back(fmt::format(
          "[{}] = {}, [{}] = {}", lua_string("value_" + knowledge.name), knowledge.initial_value,
          lua_string("limit_" + knowledge.name), knowledge.base_limit));
    }
  }
  LuaFields learnt;
  for (const CityTraitId id : rules.traits.ids()) {
    if (rules.traits[id].kind != CityTrait::Kind::property) {
      learnt.push_back(lua_string(trait_key(rules, id)));
    }
  }
  LuaFields fields{fmt::format("neighbour_distance = {}", settings.neighbour_distance),
                   fmt::format("contact_percent = {}", settings.contact_pct),
                   fmt::format("contact_share = {}", settings.contact_share_pct),
                   fmt::format("learnt_traits = set_of({})", lua_table(learnt)),
                   fmt::format("first_group = to_text({})", lua_table(first_group))};
  if (settings.days_per_turn > 0) {
    fields.push_back(fmt::format("days_per_turn = {}", settings.days_per_turn));
  }
  if (settings.polity) {
    fields.push_back("polity = " + lua_string(trait_key(rules, settings.polity)));
  }
  return fmt::format("discovery_settings = {}\n{}", lua_block(fields), knowledges);
}

}  // namespace civrules::author
