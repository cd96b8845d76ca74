#include <set>

#include "load/steps.hpp"

namespace civrules::load {
namespace {

/// Strips the hint of suitable terrain from a city name such as "Ostia (ocean, !hills)".
std::string_view without_terrain_hints(std::string_view name) {
  return name.ends_with(')') ? trim(name.substr(0, name.find('('))) : name;
}

void read_names(const FieldReader& fields, Nation& nation) {
  nation.plural = nation.display_name;
  fields.read("plural", nation.plural);
  if (const syntax::SectionTable* leaders = fields.table("leaders")) {
    nation.leaders.reserve(leaders->rows.size());
    for (const syntax::EntrySet& row : leaders->rows) {
      if (const auto name = row.string("name")) {
        nation.leaders.emplace_back(*name);
      }
    }
  }
  for (const Token leader : fields.strings("leader")) {
    nation.leaders.emplace_back(leader.text);
  }
  const std::vector<Token> cities = fields.strings("cities");
  nation.city_names.reserve(cities.size());
  for (const Token city : cities) {
    nation.city_names.emplace_back(without_terrain_hints(city.text));
  }
}

/// The names of the nation sets, in lower case. Freeciv lists a nation's sets among its groups, and
/// civrules ignores them.
std::set<std::string> names_of_nation_sets(const RulesetLoader& loader) {
  std::set<std::string> names;
  for (const RulesPackage& package : loader.packages()) {
    for (const RulesDocument& document : package.documents) {
      for (const syntax::Section& section : document.syntax.sections) {
        for (const std::string_view key : {"name", "rule_name"}) {
          if (const auto* name = section.name.starts_with("nset") ? section.peek(key) : nullptr) {
            names.insert(lower_case(without_qualifier(name->value().text)));
          }
        }
      }
    }
  }
  return names;
}

/// Freeciv's nations are shared between rulesets, so they may name groups and styles that this one
/// lacks.
void read_nation(const Ruleset& rules, const std::set<std::string>& sets, const FieldReader& fields,
                 Nation& nation) {
  read_names(fields, nation);
  for (const Token name : fields.strings("groups")) {
    if (const NationGroupId group = rules.nation_groups.find(without_qualifier(name.text))) {
      nation.groups.push_back(group);
    } else if (fields.mode().is_strict() &&
               !sets.contains(lower_case(without_qualifier(name.text)))) {
      look_up(rules, RequirementValueKind::nation_group, name, fields.report());
    }
  }
  const auto style = fields.string(fields.has("city_style") ? "city_style" : "style");
  nation.style = rules.styles.find(style ? without_qualifier(style->text) : "");
  if (style && !nation.style && fields.mode().is_strict()) {
    look_up(rules, RequirementValueKind::style, *style, fields.report());
  }
  if (!nation.style && !rules.styles.empty()) {
    nation.style = NationStyleId(0);
  }

  fields.read("barbarian_type", nation.barbarian);
  if (fields.boolean("is_barbarian").value_or(false)) {
    nation.barbarian = BarbarianKind::land_and_sea;
  }
  nation.playable = nation.barbarian == BarbarianKind::none;
  fields.read("is_playable", nation.playable);

  fields.read("init_government", nation.init_government);
  nation.init_techs = fields.list<TechId>("init_techs");
  nation.init_buildings = fields.list<BuildingId>("init_buildings");
  nation.init_units = fields.list<UnitTypeId>("init_units");
}

/// The starting government if the ruleset names no default: that of the first nation that has one,
/// or else the first that is not anarchy.
GovernmentId usual_government(const Ruleset& rules) {
  for (const Nation& nation : rules.nations) {
    if (nation.init_government) {
      return nation.init_government;
    }
  }
  for (const GovernmentId government : rules.governments.ids()) {
    if (government != rules.revolution_government) {
      return government;
    }
  }
  return rules.revolution_government;
}

}  // namespace

void read_nations(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  const std::set<std::string> sets = names_of_nation_sets(loader);
  loader.define(
      SectionTopic::nation, rules.nations,
      [&](const FieldReader& fields, Nation& nation) { read_nation(rules, sets, fields, nation); });
  for (const FieldReader& fields : loader.named_sections(RulesetPart::governments, "governments")) {
    const std::string_view key = fields.has("when_anarchy") ? "when_anarchy" : "during_revolution";
    fields.read_required_name(key, rules.revolution_government);
  }
  for (const FieldReader& fields : loader.named_sections(RulesetPart::nations, "compatibility")) {
    fields.read("default_government", rules.start.government);
  }
  for (const FieldReader& fields : loader.named_sections(RulesetPart::nations, "ruledit")) {
    fields.list<NationId>("embedded_nations");
  }
  if (!rules.start.government) {
    rules.start.government = usual_government(rules);
  }
}

}  // namespace civrules::load
