#include "host/host_rules.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "base/utf8.hpp"
#include "host/descriptions.hpp"
#include "host/error.hpp"
#include "host/facts/fact_table.hpp"

namespace civrules::host {
namespace {

constexpr auto trait_prefixes = name_list("skill:", "activity:", "property:");
constexpr auto quantity_prefixes = name_list("", "biome:", "biome_type:", "biome_trait:", "layer:");

Condition needing(RequirementKind kind, auto id, Range range, Span span) {
  return Condition::atom(requirement_of(kind, id, range), span);
}

Condition requirements_of(const Tech& tech, TechId id) {
  std::vector<Condition> parts{tech.disabled ? Condition::never() : tech.research_reqs};
  TechSet earlier;
  for (const TechId each : {tech.req1, tech.req2, tech.root_req}) {
    if (each && each != tech_none && !earlier.contains(each)) {
      earlier.insert(each);
      parts.push_back(needing(RequirementKind::tech, each, Range::player, tech.span));
    }
  }
  parts.push_back(
      Condition::negation(needing(RequirementKind::tech, id, Range::player, tech.span)));
  return Condition::all(std::move(parts));
}

Condition requirements_of(const Building& building, BuildingId /*id*/) {
  return Condition::all(
      {building.reqs, Condition::negation(Condition::certainly(building.obsolete_by))});
}

Condition requirements_of(const UnitType& type, UnitTypeId /*id*/) {
  std::vector<Condition> parts{type.tech_req ? type.reqs : Condition::never()};
  if (type.tech_req && type.tech_req != tech_none) {
    parts.push_back(needing(RequirementKind::tech, type.tech_req, Range::player, type.span));
  }
  if (type.government_req) {
    parts.push_back(
        needing(RequirementKind::government, type.government_req, Range::player, type.span));
  }
  if (type.building_req) {
    parts.push_back(needing(RequirementKind::building, type.building_req, Range::city, type.span));
  }
  return Condition::all(std::move(parts));
}

Condition requirements_of(const Discovery& discovery, DiscoveryId /*id*/) {
  return discovery.gain;
}

std::optional<Condition> requirements_of(const auto& thing, auto /*id*/) {
  if constexpr (requires { thing.reqs; }) {
    return thing.reqs;
  } else {
    return std::nullopt;
  }
}

}  // namespace

HostError unknown_name(std::string_view what, std::string_view name,
                       std::span<const std::string_view> known) {
  const auto near = closest_name(name, known);
  return {HostErrorKind::unknown_name, "no {} is named \"{}\"{}", what, name,
          near ? fmt::format("; did you mean \"{}\"?", *near) : ""};
}

HostNameKind find_kind(std::string_view name) {
  if (const auto kind = parse_name<HostNameKind>(name)) {
    return *kind;
  }
  throw unknown_name("kind of definition", name, names_of<HostNameKind>);
}

HostRules::HostRules(std::shared_ptr<const Ruleset> rules)
    : rules_(std::move(rules)), needs_(*rules_) {
  if (rules_->is_complete && missing_for_formulas(*rules_).empty()) {
    tables_ = std::make_shared<RulesetTables>(*rules_);
  }
  add_definitions();
  add_vocabulary();
}

void HostRules::add(HostNameKind kind, HostDefinition definition) {
  DefinitionList& list = lists_[kind];
  definition.display_name = printable(title_of(definition));
  definition.help = printable(definition.help);
  definition.needs = definition.requirements ? needs_.of(*definition.requirements) : Needs();
  list.index.add(definition, static_cast<int>(list.definitions.size()));
  list.definitions.push_back(std::move(definition));
}

void HostRules::add_definitions() {
  const auto add_all = [&](HostNameKind kind, const auto& catalog) {
    for (const auto id : catalog.ids()) {
      add(kind, {catalog[id], requirements_of(catalog[id], id)});
    }
  };
  add_all(HostNameKind::tech, rules_->techs);
  add_all(HostNameKind::building, rules_->buildings);
  add_all(HostNameKind::government, rules_->governments);
  add_all(HostNameKind::unit_type, rules_->unit_types);
  add_all(HostNameKind::unit_class, rules_->unit_classes);
  add_all(HostNameKind::terrain, rules_->terrains);
  add_all(HostNameKind::extra, rules_->extras);
  add_all(HostNameKind::specialist, rules_->specialists);
  add_all(HostNameKind::nation, rules_->nations);
  add_all(HostNameKind::nation_group, rules_->nation_groups);
  add_all(HostNameKind::style, rules_->styles);
  add_all(HostNameKind::achievement, rules_->achievements);
  add_all(HostNameKind::disaster, rules_->disasters);
  add_all(HostNameKind::goods, rules_->goods);
  add_all(HostNameKind::multiplier, rules_->multipliers);
  add_all(HostNameKind::counter, rules_->counters);
  add_all(HostNameKind::action, rules_->actions);
  add_all(HostNameKind::event, rules_->events);
  add_all(HostNameKind::variable, rules_->variables);
  add_all(HostNameKind::discovery, rules_->discoveries);
  add_all(HostNameKind::knowledge, rules_->knowledges);
  add_all(HostNameKind::plugin, rules_->plugins);

  const auto add_prefixed = [&](HostNameKind kind, const auto& things, const auto& prefixes) {
    for (const auto& thing : things) {
      HostDefinition definition{thing};
      definition.name.insert(0, prefixes[index_of(thing.kind)]);
      add(kind, std::move(definition));
    }
  };
  add_prefixed(HostNameKind::trait, rules_->traits, trait_prefixes);
  add_prefixed(HostNameKind::quantity, rules_->cell_quantities, quantity_prefixes);
}

void HostRules::add_vocabulary() {
  const auto add_rows = [&](HostNameKind kind, const auto& table) {
    for (const auto& row : table) {
      HostDefinition definition{{std::string(row.name)}};
      if constexpr (requires { row.help; }) {
        definition.help = row.help;
      }
      add(kind, std::move(definition));
    }
  };
  add_rows(HostNameKind::effect, effect_types());
  add_rows(HostNameKind::outcome, outcome_kinds());
  add_rows(HostNameKind::fact, fact_table());
  add_rows(HostNameKind::setting, setting_table());

  const auto add_terms = [&](HostNameKind kind, std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
      add(kind, {{std::string(name)}});
    }
  };
  add_terms(HostNameKind::output, names_of<OutputType>);
  add_terms(HostNameKind::activity, names_of<Activity>);
  add_terms(HostNameKind::ai_level, names_of<AiLevel>);
  add_terms(HostNameKind::diplomatic_state, names_of<DiplomaticState>);
  add_terms(HostNameKind::city_status, names_of<CityStatus>);
  add_terms(HostNameKind::modifier, names_of<DiscoveryModifier>);
  add_terms(HostNameKind::vision_layer, names_of<VisionLayer>);
  add_terms(HostNameKind::intelligence, names_of<IntelligenceKind>);
  add_terms(HostNameKind::reason, names_of<EventReason>);
  add_terms(HostNameKind::ship_part, name_list("structural", "component", "module"));
  add_terms(HostNameKind::section, section_names(*rules_));
}

int HostRules::find(HostNameKind kind, std::string_view name) const {
  if (const int found = position(kind, name); found >= 0) {
    return found;
  }
  std::vector<std::string_view> known;
  for (const HostDefinition& definition : list(kind)) {
    known.emplace_back(definition.name);
  }
  throw unknown_name(name_of(kind), name, known);
}

std::string HostRules::place(Span span) const {
  return span.file ? printable(rules_->sources.describe(span)) : "";
}

}  // namespace civrules::host
