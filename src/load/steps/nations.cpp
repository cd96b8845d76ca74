#include <algorithm>
#include <map>

#include "load/steps.hpp"

namespace civrules::load {
namespace {

/// Reads a name such as "Ostia (ocean, !hills)". Freeciv's nations are shared between rulesets, so
/// a hint may name a terrain that this one lacks.
CityName parse_city_name(const Ruleset& rules, Token written, Report& report) {
  const std::string_view text = written.text;
  const std::size_t open = text.ends_with(')') ? text.find('(') : std::string_view::npos;
  if (open == std::string_view::npos) {
    return {std::string(text)};
  }
  CityName name{std::string(trim(text.substr(0, open)))};
  for (const std::string_view piece : split(text.substr(open + 1, text.size() - open - 2), ',')) {
    const bool present = !trim(piece).starts_with('!');
    const std::string_view word = trim(piece).substr(present ? 0 : 1);
    TerrainId terrain = rules.terrains.find(word);
    if (!terrain && word.ends_with('s')) {
      terrain = rules.terrains.find(word.substr(0, word.size() - 1));
    }
    if (terrain || same_name(word, "river")) {
      name.hints.push_back({terrain, present});
      note_name(RequirementValueKind::terrain, terrain.value(), {word, written.span}, report);
    }
  }
  return name;
}

void read_names(const Ruleset& rules, const FieldReader& fields, Nation& nation) {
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
    nation.city_names.push_back(parse_city_name(rules, city, fields.report()));
  }
}

/// The nation sets, which a nation lists among its groups. All names are in lower case.
struct NationSets {
  /// The rule name of each set, under that and under its shown name.
  std::map<std::string, std::string> rule_names;
  /// The one that a game uses unless `nationset` names another.
  std::string first;
  /// The one that has every nation.
  std::string of_all;
};

void add_nation_set(const syntax::Section& section, NationSets& sets) {
  std::string rule_name;
  for (const std::string_view key : {"rule_name", "name"}) {
    if (const auto* entry = section.peek(key)) {
      const std::string name = lower_case(without_qualifier(entry->value().text));
      rule_name = rule_name.empty() ? name : rule_name;
      sets.rule_names.emplace(name, rule_name);
    }
  }
  sets.first = sets.first.empty() ? rule_name : sets.first;
}

NationSets read_nation_sets(const RulesetLoader& loader) {
  NationSets sets;
  for (const RulesPackage& package : loader.packages()) {
    for (const RulesDocument& document : package.documents) {
      for (const syntax::Section& section : document.syntax.sections) {
        if (section.name.starts_with("nset")) {
          add_nation_set(section, sets);
        }
      }
    }
  }
  const bool is_only_set = std::ranges::all_of(
      sets.rule_names, [&](const auto& names) { return names.second == sets.first; });
  sets.of_all = is_only_set ? sets.first : "";
  for (const FieldReader& fields : loader.named_sections(RulesetPart::nations, "compatibility")) {
    fields.read("default_nationset", sets.of_all);
  }
  sets.of_all = lower_case(sets.of_all);
  return sets;
}

/// Leaves out the nations that the ruleset lacks, since each includes only some of Freeciv's.
std::vector<NationId> read_known_nations(const Ruleset& rules, const FieldReader& fields,
                                         std::string_view key) {
  std::vector<NationId> nations;
  for (const Token name : fields.strings(key)) {
    if (const NationId nation = rules.nations.find(without_qualifier(name.text))) {
      nations.push_back(nation);
    }
  }
  return nations;
}

/// Freeciv's nations are shared between rulesets, so they may name groups and styles that this one
/// lacks.
void read_nation(const Ruleset& rules, const NationSets& sets, const FieldReader& fields,
                 Nation& nation) {
  read_names(rules, fields, nation);
  nation.conflicts = read_known_nations(rules, fields, "conflicts_with");
  nation.civil_war_nations = read_known_nations(rules, fields, "civilwar_nations");
  nation.sets = {sets.of_all};
  // A plugin's nation can come up without a change of `nationset`.
  if (fields.origin().plugin) {
    nation.sets.push_back(sets.first);
  }
  for (const Token name : fields.strings("groups")) {
    if (const NationGroupId group = rules.nation_groups.find(without_qualifier(name.text))) {
      nation.groups.push_back(group);
    } else if (const auto set = sets.rule_names.find(lower_case(without_qualifier(name.text)));
               set != sets.rule_names.end()) {
      nation.sets.push_back(set->second);
    } else if (fields.mode().is_strict()) {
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

/// Reads keys such as `trader_min`, each after the prefix.
void read_traits(const FieldReader& fields, std::string_view prefix, Nation& nation) {
  constexpr std::array<std::pair<std::string_view, int LeaderTraitRange::*>, 3> parts{
      {{"_min", &LeaderTraitRange::least},
       {"_max", &LeaderTraitRange::most},
       {"_default", &LeaderTraitRange::usual}}};
  for (const syntax::SectionEntry& entry : fields.record().entries) {
    const std::string_view key = entry.key.text;
    const std::size_t end = key.rfind('_');
    const auto trait = key.starts_with(prefix)
                           ? parse_name<LeaderTrait>(key.substr(prefix.size(), end - prefix.size()))
                           : std::nullopt;
    for (const auto& [suffix, member] : parts) {
      if (trait && key.ends_with(suffix)) {
        fields.read(key, nation.traits[*trait].*member);
      }
    }
  }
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
  const NationSets sets = read_nation_sets(loader);
  rules.settings.nation_set = sets.first;
  loader.define(
      SectionTopic::nation_group, rules.nation_groups,
      [](const FieldReader& fields, NationGroup& group) { fields.read("match", group.match); });
  Nation usual;
  for (const FieldReader& fields : loader.named_sections(RulesetPart::nations, "default_traits")) {
    read_traits(fields, "", usual);
  }
  loader.define(SectionTopic::nation, rules.nations,
                [&](const FieldReader& fields, Nation& nation) {
                  read_nation(rules, sets, fields, nation);
                  nation.traits = usual.traits;
                  read_traits(fields, "trait_", nation);
                });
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
