#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "load/packages/package.hpp"

// Tells from its name what a section is about, and where it may stand.

namespace civrules::load {

/// What kind of thing a section defines, as told by the prefix of its name. The order matters:
/// Freeciv's topics end with `effect`, and those of discoveries begin with `knowledge`.
enum class SectionTopic : std::uint8_t {
  tech,
  tech_class,
  building,
  unit_type,
  unit_class,
  terrain,
  extra,
  resource,
  base,
  road,
  government,
  multiplier,
  specialist,
  style,
  city_style,
  music_style,
  nation,
  nation_group,
  goods,
  disaster,
  achievement,
  counter,
  clause,
  enabler,
  action,
  effect,
  // Our additions.
  outcome,
  target,
  choice,
  option,
  units,
  cities,
  amendment,
  event,
  knowledge,
  biome,
  layer,
  cell,
};

/// The prefixes that give a section a topic, such as "unit_".
std::vector<std::string_view> topic_prefixes();
/// Returns nothing for a section with a fixed name, or one that Freeciv does not read in this file.
std::optional<SectionTopic> topic_of(std::string_view section, std::optional<RulesetPart> part,
                                     ReadMode mode);
/// The file in which Freeciv 3.0 looks for sections of this topic. Nothing if civrules accepts them
/// in any file.
std::optional<RulesetPart> part_of(SectionTopic topic);

/// Whether the section is in our own language. Freeciv ignores or refuses such a section in any
/// case, so its syntax need not suit Freeciv.
bool is_extension_section(const syntax::Section& section);
/// The mode for a section, given that of its file. Sections of our own language are never limited
/// to what Freeciv accepts.
ReadMode read_mode_of(const syntax::Section& section, ReadMode of_file);
/// The section name with its prefix in lower case, or wholly in lower case if it has no known
/// prefix.
std::string usual_section_name(std::string_view name);

/// The name in the section's Event requirement. Empty if it has none.
std::string_view event_of(const syntax::Section& section);

}  // namespace civrules::load
