#pragma once

#include <cstdint>

#include "rules/conditions/context_slots.hpp"
#include "rules/dialect.hpp"
#include "rules/ids.hpp"
#include "rules/terms.hpp"

namespace civrules {

/// Where a requirement looks, from narrow to wide. A test of the context's own tile is always
/// `tile` here, although dialects before 3.2 write "Local" for it.
enum class Range : std::uint8_t {
  local,
  tile,
  cardinal,
  adjacent,
  city,
  trade_route,
  continent,
  player,
  team,
  alliance,
  world
};
template <>
inline constexpr auto names_of<Range> =
    name_list("Local", "Tile", "CAdjacent", "Adjacent", "City", "Traderoute", "Continent", "Player",
              "Team", "Alliance", "World");
using Ranges = BitSet<Range>;

/// The type of a requirement. Each has a row at the same place in requirement_table.cpp.
enum class RequirementKind : std::uint8_t {
  none,
  tech,
  tech_flag,
  min_techs,
  future_techs,
  government,
  achievement,
  style,
  ai,
  nation,
  nation_group,
  min_cities,
  player_flag,
  player_state,
  diplomacy,
  diplomacy_tile,
  diplomacy_tile_other,
  diplomacy_unit,
  diplomacy_unit_other,
  building,
  site,
  building_genus,
  building_flag,
  min_size,
  min_culture,
  min_foreign_pct,
  nationality,
  original_owner,
  city_status,
  good,
  counter,
  age,
  terrain,
  terrain_class,
  terrain_flag,
  terrain_alter,
  extra,
  extra_flag,
  road_flag,
  base_flag,
  city_tile,
  max_units_on_tile,
  max_top_units_on_tile,
  min_latitude,
  max_latitude,
  max_distance_sq,
  max_region_tiles,
  tile_relation,
  unit_type,
  unit_flag,
  unit_class,
  unit_class_flag,
  unit_state,
  min_veteran,
  min_move_frags,
  min_hit_points,
  form_age,
  activity,
  action,
  output_type,
  specialist,
  vision_layer,
  intelligence,
  min_year,
  min_calendar_fragment,
  topology,
  server_setting,
  event,
  disaster,
  reason,
  variable,
  formula,
  effect,
  city_nearby,
  discovery,
  knowledge,
  group_skill,
  group_activity,
  group_property,
  population,
  cell,
  main_biome,
  /// Stays last, for the count.
  undecided,
};
inline constexpr std::size_t requirement_kind_count = index_of(RequirementKind::undecided) + 1;

using RequirementKinds = BitSet<RequirementKind, requirement_kind_count>;

/// What the name column of a requirement names: a definition, a flag, a term or a number.
enum class RequirementValueKind : std::uint8_t {
  nothing,
  tech,
  tech_flag,
  number,
  government,
  achievement,
  style,
  ai_level,
  nation,
  nation_group,
  player_flag,
  player_state,
  relation,
  building,
  genus,
  building_flag,
  city_status,
  goods,
  counter,
  terrain,
  terrain_class,
  terrain_flag,
  terrain_alteration,
  extra,
  extra_flag,
  road_flag,
  base_flag,
  city_tile,
  tile_relation,
  unit_type,
  unit_flag,
  unit_class,
  unit_class_flag,
  unit_state,
  activity,
  action,
  output,
  specialist,
  vision_layer,
  intelligence,
  topology,
  setting,
  event,
  disaster,
  reason,
  variable,
  formula,
  effect_type,
  discovery,
  knowledge,
  trait,
  cell_quantity
};

/// One test of the world, such as "the player knows Pottery". It yields yes, no or maybe.
struct Requirement {
  RequirementKind kind = RequirementKind::none;
  Range range = Range::local;
  /// Whether a wonder that was destroyed, a tech that was lost or a nation that died still counts.
  bool survives = false;
  /// The id, enumerator or number that the kind's `RequirementValueKind` calls for.
  std::int32_t value = 0;
  /// The comparison of a variable, a formula, an effect, a knowledge (in hundredths) or a cell's
  /// quantity (in `cell_unit`s).
  Comparison comparison = Comparison::not_equal;
  std::int64_t threshold = 0;

  /// The value as an id or an enumerator.
  template <class Key>
  constexpr Key as() const {
    return Key(value);
  }

  friend constexpr auto operator<=>(const Requirement&, const Requirement&) = default;
};

/// A requirement that names `key`, which is an id or an enumerator.
constexpr Requirement requirement_of(RequirementKind kind, auto key, Range range) {
  return {.kind = kind, .range = range, .value = static_cast<std::int32_t>(index_of(key))};
}

}  // namespace civrules
