#include "host/rulebook.hpp"

#include "host/error.hpp"
#include "host/fact_table.hpp"

namespace civrules::host {
namespace {

constexpr auto trait_prefixes = name_list("skill:", "activity:", "property:");
constexpr auto quantity_prefixes = name_list("", "biome:", "biome_type:", "biome_trait:", "layer:");

Error unknown(std::string_view what, std::string_view name,
              std::span<const std::string_view> known) {
  const auto near = closest_name(name, known);
  return {Fault::unknown_name, "no {} is named \"{}\"{}", what, name,
          near ? fmt::format("; did you mean \"{}\"?", *near) : ""};
}

Condition needing(RequirementKind kind, auto id, Range range, Span span) {
  return Condition::atom(requirement_of(kind, id, range), span);
}

Condition needs_of(const Tech& tech, TechId id) {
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

Condition needs_of(const Building& building, BuildingId /*id*/) {
  return Condition::all(
      {building.reqs, Condition::negation(Condition::certainly(building.obsolete_by))});
}

Condition needs_of(const UnitType& type, UnitTypeId /*id*/) {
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

Condition needs_of(const Discovery& discovery, DiscoveryId /*id*/) {
  return discovery.gain;
}

std::optional<Condition> needs_of(const auto& thing, auto /*id*/) {
  if constexpr (requires { thing.reqs; }) {
    return thing.reqs;
  } else {
    return std::nullopt;
  }
}

}  // namespace

Kind find_kind(std::string_view name) {
  if (const auto kind = parse_name<Kind>(name)) {
    return *kind;
  }
  throw unknown("kind of definition", name, names_of<Kind>);
}

Rulebook::Rulebook(std::shared_ptr<const Ruleset> rules) : rules_(std::move(rules)) {
  add_definitions();
  add_vocabulary();
}

void Rulebook::add(Kind kind, Definition definition) {
  List& list = lists_[kind];
  definition.display_name = printable(title_of(definition));
  definition.help = printable(definition.help);
  list.index.add(definition.name, static_cast<int>(list.definitions.size()));
  list.definitions.push_back(std::move(definition));
}

void Rulebook::add_definitions() {
  const auto add_all = [&](Kind kind, const auto& catalog) {
    for (const auto id : catalog.ids()) {
      add(kind, {catalog[id], needs_of(catalog[id], id)});
    }
  };
  add_all(Kind::tech, rules_->techs);
  add_all(Kind::building, rules_->buildings);
  add_all(Kind::government, rules_->governments);
  add_all(Kind::unit_type, rules_->unit_types);
  add_all(Kind::terrain, rules_->terrains);
  add_all(Kind::extra, rules_->extras);
  add_all(Kind::specialist, rules_->specialists);
  add_all(Kind::nation, rules_->nations);
  add_all(Kind::style, rules_->styles);
  add_all(Kind::achievement, rules_->achievements);
  add_all(Kind::disaster, rules_->disasters);
  add_all(Kind::goods, rules_->goods);
  add_all(Kind::multiplier, rules_->multipliers);
  add_all(Kind::counter, rules_->counters);
  add_all(Kind::action, rules_->actions);
  add_all(Kind::event, rules_->events);
  add_all(Kind::variable, rules_->variables);
  add_all(Kind::discovery, rules_->discoveries);
  add_all(Kind::knowledge, rules_->knowledges);
  add_all(Kind::plugin, rules_->plugins);

  const auto add_prefixed = [&](Kind kind, const auto& things, const auto& prefixes) {
    for (const auto& thing : things) {
      Definition definition{thing};
      definition.name.insert(0, prefixes[index_of(thing.kind)]);
      add(kind, std::move(definition));
    }
  };
  add_prefixed(Kind::trait, rules_->traits, trait_prefixes);
  add_prefixed(Kind::quantity, rules_->cell_quantities, quantity_prefixes);
}

void Rulebook::add_vocabulary() {
  const auto add_rows = [&](Kind kind, const auto& table) {
    for (const auto& row : table) {
      Definition definition{{std::string(row.name)}};
      if constexpr (requires { row.help; }) {
        definition.help = row.help;
      }
      add(kind, std::move(definition));
    }
  };
  add_rows(Kind::effect, effect_types());
  add_rows(Kind::outcome, outcome_kinds());
  add_rows(Kind::fact, fact_table());
  add_rows(Kind::setting, setting_table());

  const auto add_terms = [&](Kind kind, std::span<const std::string_view> names) {
    for (const std::string_view name : names) {
      add(kind, {{std::string(name)}});
    }
  };
  add_terms(Kind::output, names_of<Output>);
  add_terms(Kind::activity, names_of<Activity>);
  add_terms(Kind::ai_level, names_of<AiLevel>);
  add_terms(Kind::diplomatic_state, names_of<DiplomaticState>);
  add_terms(Kind::city_status, names_of<CityStatus>);
  add_terms(Kind::modifier, names_of<Modifier>);
  add_terms(Kind::vision_layer, names_of<VisionLayer>);
  add_terms(Kind::intelligence, names_of<Intelligence>);
}

int Rulebook::find(Kind kind, std::string_view name) const {
  if (const int found = position(kind, name); found >= 0) {
    return found;
  }
  std::vector<std::string_view> known;
  for (const Definition& definition : list(kind)) {
    known.emplace_back(definition.name);
  }
  throw unknown(name_of(kind), name, known);
}

std::string Rulebook::place(Span span) const {
  return span.file ? printable(rules_->sources.describe(span)) : "";
}

}  // namespace civrules::host
