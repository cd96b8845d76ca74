#include <algorithm>

#include "load/declarations.hpp"
#include "load/dialects/later_keys.hpp"
#include "load/requirements/requirements.hpp"
#include "load/steps.hpp"

namespace civrules::load {
namespace {

constexpr IntegerBounds yield{-10'000, 10'000};
constexpr IntegerBounds work{0, 10'000};
constexpr IntegerBounds defence_pct{-100, 10'000};
constexpr IntegerBounds extra_radius_sq{-1, 10'000};

/// Reads a key for each output, such as `food_incr` or `road_trade_incr_pct`.
void read_outputs(const FieldReader& fields, std::string_view before, std::string_view after,
                  OutputAmounts& outputs) {
  for (const OutputType output : all_outputs) {
    fields.read(std::string(before).append(name_of(output)).append(after), outputs[output], yield);
  }
}

char read_identifier(const FieldReader& fields, const NamedDefinition& thing) {
  const auto identifier = fields.string("identifier");
  fields.validate(!identifier || identifier->text.size() <= 1, "identifier",
                  "be one ASCII character");
  return identifier && !identifier->text.empty() ? identifier->text[0] : lower_case(thing.name)[0];
}

/// From 2.2 to 2.5, terrains and resources may be referred to by the names of their sections.
/// Returns the id, or -1.
int by_section_name(RulesetLoader& loader, SectionTopic topic, Token name) {
  const std::vector<TopicSection>& sections = loader.sections(topic);
  const auto found = std::ranges::find(sections, name.text, &TopicSection::section_name);
  return loader.mode().is_up_to(Dialect::v2_5) && found != sections.end() ? found->id : -1;
}

/// Reads the terrain that some work results in. "yes" means the terrain itself, and "no" means
/// none.
TerrainId read_result(RulesetLoader& loader, const TopicSection& section, std::string_view key) {
  const auto name = section.string(key);
  if (!name || name->text.empty() || same_name(name->text, "no") || same_name(name->text, "none")) {
    return {};
  }
  const int id = same_name(name->text, "yes")
                     ? section.id
                     : by_section_name(loader, SectionTopic::terrain, *name);
  return TerrainId(id >= 0 ? id
                           : look_up_or_none(loader.rules, RequirementValueKind::terrain, *name,
                                             section.mode(), section.report()));
}

/// What irrigating or mining does to a terrain.
struct TerrainWork {
  bool improves = false;
  TerrainChange change;
};

/// Up to 3.0, irrigating and mining either improve a terrain or change it into another. Later the
/// changes are called cultivating and planting, and a time of 0 forbids the improvement.
TerrainWork read_work(RulesetLoader& loader, const TopicSection& section,
                      const std::string& improvement, const std::string& change_name, int time) {
  const TerrainId self(section.id);
  const TerrainId old_result = read_result(loader, section, improvement + "_result");
  const bool is_old_style = section.has(improvement + "_result");
  const bool improves = is_old_style ? old_result == self : time > 0;

  TerrainChange change{old_result == self ? TerrainId() : old_result, time};
  if (!section.mode().is_up_to(Dialect::v3_0)) {
    change.result = section.has(change_name + "_result")
                        ? read_result(loader, section, change_name + "_result")
                        : change.result;
    section.read(change_name + "_time", change.time, work);
  }
  return {improves, change.result && change.result != self ? change : TerrainChange{}};
}

void read_alterations(RulesetLoader& loader, const TopicSection& section, Terrain& terrain) {
  section.read_required("irrigation_food_incr", terrain.irrigation_food, yield);
  section.read_required("irrigation_time", terrain.irrigation_time, work);
  section.read_required("mining_shield_incr", terrain.mining_shields, yield);
  section.read_required("mining_time", terrain.mining_time, work);
  section.read_required("road_time", terrain.road_time, work);
  section.read("base_time", terrain.base_time, work);
  terrain.pillage_time = 1;
  // From 3.2 an extra that `extra_settings` does not list cannot be cleaned.
  const bool lists_times =
      section.mode().is(dialects::mainline(Dialect::v3_2)) && !section.mode().development;
  terrain.clean_pollution_time = terrain.clean_fallout_time = lists_times ? 0 : 3;
  section.read("pillage_time", terrain.pillage_time, work);
  section.read("clean_pollution_time", terrain.clean_pollution_time, work);
  section.read("clean_fallout_time", terrain.clean_fallout_time, work);

  const TerrainWork irrigation =
      read_work(loader, section, "irrigation", "cultivate", terrain.irrigation_time);
  const TerrainWork mining = read_work(loader, section, "mining", "plant", terrain.mining_time);
  terrain.cultivate = irrigation.change;
  terrain.plant = mining.change;
  terrain.transform.result = read_result(loader, section, "transform_result");
  section.read("transform_time", terrain.transform.time, work);

  terrain.alterations.set(TerrainAlteration::irrigate, irrigation.improves);
  terrain.alterations.set(TerrainAlteration::mine, mining.improves);
  terrain.alterations.set(TerrainAlteration::road, terrain.road_time > 0);
  terrain.alterations.set(TerrainAlteration::base, terrain.base_time > 0);
  read_later_key(section, "placing_time", terrain.placing_time, work);
  terrain.alterations.set(TerrainAlteration::place, terrain.placing_time > 0);
}

/// From 3.2 on, the time that cleaning takes is given for each extra.
void read_cleaning_times(const Ruleset& rules, const FieldReader& fields, Terrain& terrain) {
  for (const FieldReader& row : fields.rows("extra_settings")) {
    ExtraId extra;
    row.read("extra", extra);
    const bool is_fallout = extra && rules.extras[extra].causes.contains(ExtraCause::fallout);
    row.read("removal_time", is_fallout ? terrain.clean_fallout_time : terrain.clean_pollution_time,
             work);
  }
}

void read_resources(RulesetLoader& loader, const FieldReader& fields, Terrain& terrain) {
  for (const Token name : fields.strings("resources")) {
    const ExtraId by_section(by_section_name(loader, SectionTopic::resource, name));
    if (const ExtraId resource = by_section ? by_section : find_resource(loader.rules, name.text)) {
      terrain.resources.push_back(resource);
    } else if (look_up_or_none(loader.rules, RequirementValueKind::extra, name, fields.mode(),
                               fields.report()) >= 0) {
      fields.report()
          .error(code::bad_value, name.span, "the extra \"{}\" is no resource", name.text)
          .hint("a [resource_*] section must name it");
    }
  }
  if (knows_key(fields, "resource_freq")) {
    terrain.resource_weights = fields.integers("resource_freq", {0, 255});
  }
}

void read_one_terrain(RulesetLoader& loader, const TopicSection& section, Terrain& terrain) {
  terrain.identifier = read_identifier(section, terrain);
  terrain.flags = read_flags<TerrainFlag>(loader, section, RequirementValueKind::terrain_flag);
  // Up to 2.4 the class is a flag.
  if (loader.rules.terrain_flags.is_set(name_of(TerrainClass::oceanic), terrain.flags)) {
    terrain.terrain_class = TerrainClass::oceanic;
  }
  section.read("class", terrain.terrain_class);
  section.read_required("movement_cost", terrain.movement_cost, work);
  section.read_required("defense_bonus", terrain.defense_bonus, defence_pct);
  read_outputs(section, "", "", terrain.output);
  read_outputs(section, "road_", "_incr_pct", terrain.road_output_pct);
  read_resources(loader, section, terrain);
  section.read("native_to", terrain.native_to);
  section.read("animal", terrain.animal);
  read_alterations(loader, section, terrain);
  read_cleaning_times(loader.rules, section, terrain);

  terrain.warmer_wetter = read_result(loader, section, "warmer_wetter_result");
  terrain.warmer_drier = read_result(loader, section, "warmer_drier_result");
  terrain.cooler_wetter = read_result(loader, section, "cooler_wetter_result");
  terrain.cooler_drier = read_result(loader, section, "cooler_drier_result");
  for (const TerrainProperty property : values_of<TerrainProperty>()) {
    section.read("property_" + std::string(name_of(property)), terrain.properties[property], work);
  }
  for (const std::string_view key : {"color.r", "color.g", "color.b"}) {
    terrain.colour =
        terrain.colour << 8U | static_cast<unsigned>(section.integer(key, {0, 255}).value_or(0));
  }
}

/// From 3.2 on, the one cause "Clean" serves for both pollution and fallout.
void read_removal_causes(const FieldReader& fields, Extra& extra) {
  for (const Token name : fields.strings("rmcauses")) {
    if (same_name(name.text, "Clean") && !fields.mode().is_up_to(Dialect::v3_0)) {
      extra.removal_causes.insert(extra.causes.contains(ExtraCause::fallout)
                                      ? ExtraRemovalCause::clean_fallout
                                      : ExtraRemovalCause::clean_pollution);
    } else if (const auto cause = fields.choice("rmcauses", name, names_of<ExtraRemovalCause>)) {
      extra.removal_causes.insert(static_cast<ExtraRemovalCause>(*cause));
    }
  }
}

/// Reads the keys about building an extra. They are in its `[extra_*]` section, or before 2.6 in
/// that of the base or road.
void read_construction(RulesetLoader& loader, const FieldReader& fields, Extra& extra) {
  using enum ExtraCause;
  extra.reqs = read_requirements(loader, fields);
  extra.buildable = extra.causes.intersects({irrigation, mine, road, base});
  fields.read("buildable", extra.buildable);
  fields.read("build_time", extra.build_time, work);
  fields.read("defense_bonus", extra.defense_bonus, defence_pct);
  fields.read("native_to", extra.native_to);
  fields.read("conflicts", extra.conflicts);
}

void read_extra(RulesetLoader& loader, const FieldReader& fields, Extra& extra) {
  extra.causes = fields.terms<ExtraCause>("causes");
  read_removal_causes(fields, extra);
  read_construction(loader, fields, extra);
  extra.removal_reqs = read_list(loader, fields, "rmreqs");
  extra.appearance_reqs = read_list(loader, fields, "appearance_reqs");
  extra.disappearance_reqs = read_list(loader, fields, "disappearance_reqs");
  fields.read("appearance_chance", extra.appearance_chance, non_negative);
  fields.read("disappearance_chance", extra.disappearance_chance, non_negative);
  fields.read("generated", extra.generated);
  fields.read("build_time_factor", extra.build_time_factor, work);
  fields.read("removal_time", extra.removal_time, work);
  fields.read("removal_time_factor", extra.removal_time_factor, work);
  if (const auto seen = fields.string("unit_seen")) {
    extra.hides_units = fields.choice("unit_seen", *seen, name_list("Normal", "Hidden")) == 1U;
  }
  fields.read("visibility_req", extra.visibility_req);
  read_later_key(fields, "infracost", extra.infrastructure_cost, non_negative);
  read_later_key(fields, "no_aggr_near_city", extra.no_aggression_range);
  extra.flags = read_flags<ExtraFlag>(loader, fields, RequirementValueKind::extra_flag);
  fields.list<ExtraId>("hidden_by");
}

/// Flags that 3.0 has on extras were on bases and roads before.
template <class Flag>
Flags<Flag> read_own_flags(RulesetLoader& loader, const FieldReader& fields,
                           RequirementValueKind family, Extra& extra) {
  for (const Token name : fields.strings("flags")) {
    if (const auto flag = parse_name<ExtraFlag>(name.text)) {
      extra.flags.insert(*flag);
    }
  }
  return read_flags<Flag>(loader, fields, family);
}

void read_as_extra(RulesetLoader& loader, const FieldReader& fields, ExtraCause cause,
                   Extra& extra) {
  extra.causes.insert(cause);
  if (!fields.has("extra") && cause != ExtraCause::resource) {
    read_construction(loader, fields, extra);
    extra.removal_causes.set(ExtraRemovalCause::pillage,
                             fields.boolean("pillageable").value_or(true));
  }
}

void read_base(RulesetLoader& loader, const FieldReader& fields, Extra& extra) {
  read_as_extra(loader, fields, ExtraCause::base, extra);
  BaseProperties& base = extra.base.emplace();
  fields.read("border_sq", base.border_sq, extra_radius_sq);
  fields.read("vision_main_sq", base.vision_main_sq, extra_radius_sq);
  fields.read("vision_invis_sq", base.vision_stealth_sq, extra_radius_sq);
  if (!fields.mode().is_up_to(Dialect::v3_0)) {
    fields.read("vision_subs_sq", base.vision_subsurface_sq, extra_radius_sq);
  }
  base.flags = read_own_flags<BaseFlag>(loader, fields, RequirementValueKind::base_flag, extra);
}

void read_road(RulesetLoader& loader, const FieldReader& fields, Extra& extra) {
  read_as_extra(loader, fields, ExtraCause::road, extra);
  RoadProperties& road = extra.road.emplace();
  fields.read_required("move_cost", road.move_cost, {-1, work.max});
  fields.read("move_mode", road.move_mode);
  read_outputs(fields, "", "_incr_const", road.output_constant);
  read_outputs(fields, "", "_incr", road.output_increment);
  read_outputs(fields, "", "_bonus", road.output_bonus_pct);
  road.first_reqs = read_list(loader, fields, "first_reqs");
  fields.read("integrates", road.integrates);
  road.flags = read_own_flags<RoadFlag>(loader, fields, RequirementValueKind::road_flag, extra);
}

void read_resource(RulesetLoader& loader, const FieldReader& fields, Extra& extra) {
  read_as_extra(loader, fields, ExtraCause::resource, extra);
  extra.resource->identifier = read_identifier(fields, extra);
  read_outputs(fields, "", "", extra.resource->output);
}

void make_conflicts_mutual(DefinitionCatalog<Extra>& extras) {
  for (const ExtraId id : extras.ids()) {
    extras[id].conflicts.erase(id);
    for (const ExtraId other : extras[id].conflicts) {
      extras[other].conflicts.insert(id);
    }
  }
}

}  // namespace

void read_terrain(RulesetLoader& loader) {
  Ruleset& rules = loader.rules;
  loader.define(SectionTopic::extra, rules.extras, read_extra);
  loader.define(SectionTopic::base, rules.extras, read_base);
  loader.define(SectionTopic::road, rules.extras, read_road);
  loader.define(SectionTopic::resource, rules.extras, read_resource);
  make_conflicts_mutual(rules.extras);
  loader.define(SectionTopic::terrain, rules.terrains, read_one_terrain);
}

}  // namespace civrules::load
