#include "load/section_topics.hpp"

#include <algorithm>

#include "rules/requirement.hpp"

namespace civrules::load {
namespace {

using enum Dialect;
using dialects::between, dialects::mainline, dialects::since;

struct SectionPrefix {
  std::string_view text;
  SectionTopic topic;
  /// The file in which Freeciv reads such sections. Nothing if civrules accepts them in any file.
  std::optional<Part> part;
  Dialects dialects = dialects::all;
};

constexpr auto prefixes = std::to_array<SectionPrefix>({
    {"effect_", SectionTopic::effect},
    {"nation", SectionTopic::nation, Part::nations},
    {"ngroup", SectionTopic::nation_group, Part::nations},
    {"advance_", SectionTopic::tech, Part::techs},
    {"techclass_", SectionTopic::tech_class, Part::techs, since(v3_0)},
    {"building_", SectionTopic::building, Part::buildings},
    {"unit_", SectionTopic::unit_type, Part::units},
    {"unitclass_", SectionTopic::unit_class, Part::units, since(v2_2)},
    {"terrain_", SectionTopic::terrain, Part::terrain},
    {"extra_", SectionTopic::extra, Part::terrain, since(v2_6)},
    {"resource_", SectionTopic::resource, Part::terrain},
    {"base_", SectionTopic::base, Part::terrain, since(v2_2)},
    {"road_", SectionTopic::road, Part::terrain, since(v2_5)},
    {"government_", SectionTopic::government, Part::governments},
    {"multiplier_", SectionTopic::multiplier, Part::governments, since(v2_6)},
    {"specialist_", SectionTopic::specialist, Part::cities},
    {"style_", SectionTopic::style, Part::styles},
    {"citystyle_", SectionTopic::city_style, Part::styles},
    {"citystyle_", SectionTopic::style, Part::cities, between(v2_1, v2_5)},
    {"musicstyle_", SectionTopic::music_style, Part::styles},
    {"goods_", SectionTopic::goods, Part::game, since(v3_0)},
    {"disaster_", SectionTopic::disaster, Part::game, since(v2_5)},
    {"achievement_", SectionTopic::achievement, Part::game, since(v2_6)},
    {"counter_", SectionTopic::counter, Part::game, mainline(v3_1)},
    {"clause_", SectionTopic::clause, Part::game, since(v3_1)},
    {"actionenabler_", SectionTopic::enabler, Part::game, since(v2_6)},
    {"actionenabler_", SectionTopic::enabler, Part::actions},
    {"enabler_", SectionTopic::enabler, Part::actions},
    {"action_", SectionTopic::action, Part::actions},
    {"outcome_", SectionTopic::outcome},
    {"units_", SectionTopic::units},
    {"cities_", SectionTopic::cities},
    {"amend_", SectionTopic::amendment},
    {"event_", SectionTopic::event},
    {"knowledge_", SectionTopic::knowledge},
    {"discovery_biome_", SectionTopic::biome},
    {"discovery_layer_", SectionTopic::layer},
    {"discovery_cell_", SectionTopic::cell},
});

}  // namespace

std::vector<std::string_view> topic_prefixes() {
  std::vector<std::string_view> texts(prefixes.size());
  std::ranges::transform(prefixes, texts.begin(), &SectionPrefix::text);
  return texts;
}

std::optional<SectionTopic> topic_of(std::string_view section, std::optional<Part> part,
                                     Manner manner) {
  const auto* found = std::ranges::find_if(prefixes, [&](const SectionPrefix& prefix) {
    return section.starts_with(prefix.text) &&
           (!manner.stock || !prefix.part || (prefix.part == part && manner.is(prefix.dialects)));
  });
  return found == prefixes.end() ? std::nullopt : std::optional(found->topic);
}

std::optional<Part> part_of(SectionTopic topic) {
  return std::ranges::find(prefixes, topic, &SectionPrefix::topic)->part;
}

bool is_extension_section(const syntax::Section& section) {
  const auto topic = topic_of(section.name, {}, {});
  return topic > SectionTopic::effect || section.name == "discovery_settings" ||
         (topic == SectionTopic::effect && !event_of(section).empty());
}

Manner manner_of(const syntax::Section& section, Manner of_file) {
  return of_file.stock && is_extension_section(section) ? of_file.unbound() : of_file;
}

std::string usual_section_name(std::string_view name) {
  const std::string lower = lower_case(name);
  const auto* found = std::ranges::find_if(
      prefixes, [&](const SectionPrefix& prefix) { return lower.starts_with(prefix.text); });
  return found == prefixes.end() ? lower
                                 : std::string(found->text).append(name.substr(found->text.size()));
}

std::string_view event_of(const syntax::Section& section) {
  for (const syntax::Table& table : section.tables) {
    for (const syntax::Record& row : table.rows) {
      const syntax::Entry* type = table.name.text == "reqs" ? row.peek("type") : nullptr;
      if (type != nullptr && same_name(type->value().text, name_of(RequirementKind::event))) {
        const syntax::Entry* name = row.peek("name");
        return name != nullptr && !name->value().text.empty() ? name->value().text : "?";
      }
    }
  }
  return {};
}

}  // namespace civrules::load
