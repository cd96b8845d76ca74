#include "load/sections/section_topics.hpp"

#include <algorithm>

#include "rules/conditions/requirement.hpp"
#include "rules/conditions/requirement_info.hpp"

namespace civrules::load {
namespace {

using enum Dialect;
using dialects::between, dialects::mainline, dialects::since;

struct SectionPrefix {
  std::string_view text;
  SectionTopic topic;
  /// The file in which Freeciv reads such sections. Nothing if civrules accepts them in any file.
  std::optional<RulesetPart> part;
  Dialects dialects = dialects::all;
};

constexpr auto prefixes = std::to_array<SectionPrefix>({
    {"effect_", SectionTopic::effect},
    {"nation", SectionTopic::nation, RulesetPart::nations},
    {"ngroup", SectionTopic::nation_group, RulesetPart::nations},
    {"advance_", SectionTopic::tech, RulesetPart::techs},
    {"techclass_", SectionTopic::tech_class, RulesetPart::techs, since(v3_0)},
    {"building_", SectionTopic::building, RulesetPart::buildings},
    {"unit_", SectionTopic::unit_type, RulesetPart::units},
    {"unitclass_", SectionTopic::unit_class, RulesetPart::units, since(v2_2)},
    {"terrain_", SectionTopic::terrain, RulesetPart::terrain},
    {"extra_", SectionTopic::extra, RulesetPart::terrain, since(v2_6)},
    {"resource_", SectionTopic::resource, RulesetPart::terrain},
    {"base_", SectionTopic::base, RulesetPart::terrain, since(v2_2)},
    {"road_", SectionTopic::road, RulesetPart::terrain, since(v2_5)},
    {"government_", SectionTopic::government, RulesetPart::governments},
    {"multiplier_", SectionTopic::multiplier, RulesetPart::governments, since(v2_6)},
    {"specialist_", SectionTopic::specialist, RulesetPart::cities},
    {"style_", SectionTopic::style, RulesetPart::styles},
    {"citystyle_", SectionTopic::city_style, RulesetPart::styles},
    {"citystyle_", SectionTopic::style, RulesetPart::cities, between(v2_1, v2_5)},
    {"musicstyle_", SectionTopic::music_style, RulesetPart::styles},
    {"goods_", SectionTopic::goods, RulesetPart::game, since(v3_0)},
    {"disaster_", SectionTopic::disaster, RulesetPart::game, since(v2_5)},
    {"achievement_", SectionTopic::achievement, RulesetPart::game, since(v2_6)},
    {"counter_", SectionTopic::counter, RulesetPart::game, mainline(v3_2)},
    {"clause_", SectionTopic::clause, RulesetPart::game, since(v3_1)},
    {"actionenabler_", SectionTopic::enabler, RulesetPart::game, since(v2_6)},
    {"actionenabler_", SectionTopic::enabler, RulesetPart::actions},
    {"enabler_", SectionTopic::enabler, RulesetPart::actions, since(v3_3)},
    {"action_", SectionTopic::action, RulesetPart::actions},
    {"outcome_", SectionTopic::outcome},
    {"target_", SectionTopic::target},
    {"choice_", SectionTopic::choice},
    {"option_", SectionTopic::option},
    {"units_", SectionTopic::units},
    {"cities_", SectionTopic::cities},
    {"amend_", SectionTopic::amendment},
    {"event_", SectionTopic::event},
    {"knowledge_", SectionTopic::knowledge},
    {"discovery_biome_", SectionTopic::biome},
    {"discovery_layer_", SectionTopic::layer},
    {"discovery_cell_", SectionTopic::cell},
});

bool is_story(SectionTopic topic) {
  return topic == SectionTopic::target || topic == SectionTopic::choice ||
         topic == SectionTopic::option;
}

}  // namespace

std::vector<std::string_view> topic_prefixes() {
  std::vector<std::string_view> texts(prefixes.size());
  std::ranges::transform(prefixes, texts.begin(), &SectionPrefix::text);
  return texts;
}

std::optional<SectionTopic> topic_of(std::string_view section, std::optional<RulesetPart> part,
                                     ReadMode mode) {
  const auto* found = std::ranges::find_if(prefixes, [&](const SectionPrefix& prefix) {
    return section.starts_with(prefix.text) && (mode.has_stories() || !is_story(prefix.topic)) &&
           (!mode.stock || !prefix.part || (prefix.part == part && mode.is(prefix.dialects)));
  });
  return found == prefixes.end() ? std::nullopt : std::optional(found->topic);
}

std::optional<RulesetPart> part_of(SectionTopic topic) {
  return std::ranges::find(prefixes, topic, &SectionPrefix::topic)->part;
}

bool is_extension_section(const syntax::Section& section) {
  const auto topic = topic_of(section.name, {}, {});
  return topic > SectionTopic::effect || section.name == "discovery_settings" ||
         (topic == SectionTopic::effect && !event_of(section).empty());
}

ReadMode read_mode_of(const syntax::Section& section, ReadMode of_file) {
  return of_file.stock && is_extension_section(section) ? of_file.non_stock() : of_file;
}

std::string usual_section_name(std::string_view name) {
  const std::string lower = lower_case(name);
  const auto* found = std::ranges::find_if(
      prefixes, [&](const SectionPrefix& prefix) { return lower.starts_with(prefix.text); });
  return found == prefixes.end() ? lower
                                 : std::string(found->text).append(name.substr(found->text.size()));
}

std::string_view event_of(const syntax::Section& section) {
  for (const syntax::SectionTable& table : section.tables) {
    for (const syntax::EntrySet& row : table.rows) {
      const syntax::SectionEntry* type = table.name.text == "reqs" ? row.peek("type") : nullptr;
      if (type != nullptr && same_name(type->value().text, name_of(RequirementKind::event))) {
        const syntax::SectionEntry* name = row.peek("name");
        return name != nullptr && !name->value().text.empty() ? name->value().text : "?";
      }
    }
  }
  return {};
}

}  // namespace civrules::load
