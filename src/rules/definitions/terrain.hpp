#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/enum_array.hpp"
#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"
#include "rules/definitions/flags.hpp"

namespace civrules {

/// What the map generator weighs in choosing a terrain.
enum class TerrainProperty : std::uint8_t {
  cold,
  dry,
  foliage,
  frozen,
  green,
  mountainous,
  ocean_depth,
  temperate,
  tropical,
  wet
};
template <>
inline constexpr auto names_of<TerrainProperty> =
    name_list("cold", "dry", "foliage", "frozen", "green", "mountainous", "ocean_depth",
              "temperate", "tropical", "wet");

/// Work that turns a terrain into another. `result` is empty if there is no such work.
struct TerrainChange {
  TerrainId result;
  /// In turns of work.
  int time = 0;
};

struct Terrain : NamedDefinition {
  /// The character that stands for it on a map in text.
  char identifier = '?';
  TerrainClass terrain_class = TerrainClass::land;
  /// In whole moves.
  int movement_cost = 1;
  /// In percent.
  int defense_bonus = 0;
  OutputAmounts output;
  /// How much of a road's `output_increment` applies here.
  OutputAmounts road_output_pct;
  std::vector<ExtraId> resources;
  /// How often the map generator picks each of `resources`. One beyond this list has the weight 1.
  std::vector<int> resource_weights;
  /// Whether any unit may be on it, whoever's territory it is: the flag EnterBorders.
  bool open_borders = false;
  /// The unit classes that can be on it without a transport.
  UnitClassSet native_to;
  Flags<TerrainFlag> flags;
  /// The type of the wild animals that start on it, if any.
  UnitTypeId animal;

  /// What can be built on it while it stays the same terrain.
  BitSet<TerrainAlteration> alterations;
  int irrigation_food = 0;
  /// This and the other times are in turns of work.
  int irrigation_time = 0;
  int mining_shields = 0;
  int mining_time = 0;
  int road_time = 0;
  int base_time = 0;
  int pillage_time = 0;
  int clean_pollution_time = 0;
  int clean_fallout_time = 0;
  /// The turns that an extra takes to appear when it is bought with infrastructure points. 0 if
  /// none can be placed here.
  int placing_time = 1;

  /// Up to 3.0, `irrigation_result` and `mining_result` where they name another terrain.
  TerrainChange cultivate;
  TerrainChange plant;
  TerrainChange transform;
  /// What global warming and nuclear winter turn it into.
  TerrainId warmer_wetter;
  TerrainId warmer_drier;
  TerrainId cooler_wetter;
  TerrainId cooler_drier;

  EnumArray<TerrainProperty, int, count_of<TerrainProperty>> properties;
  /// As 0xRRGGBB.
  std::uint32_t colour = 0;
  /// The terrain's quantities for discoveries, in `cell_unit`s. Either empty, or one for each of
  /// the ruleset's cell quantities.
  IdVector<CellQuantityId, std::int64_t> cell;
  /// Its biomes in the order written, which settles ties for the largest share.
  std::vector<CellQuantityId> biomes;

  bool is_water() const { return terrain_class == TerrainClass::oceanic; }
};

/// How an extra comes to be on a tile, which also serves as its category.
enum class ExtraCause : std::uint8_t {
  irrigation,
  mine,
  road,
  base,
  pollution,
  fallout,
  hut,
  appear,
  resource
};
template <>
inline constexpr auto names_of<ExtraCause> = name_list(
    "Irrigation", "Mine", "Road", "Base", "Pollution", "Fallout", "Hut", "Appear", "Resource");

/// How an extra can be removed from a tile.
enum class ExtraRemovalCause : std::uint8_t {
  pillage,
  clean_pollution,
  clean_fallout,
  disappear,
  enter
};
template <>
inline constexpr auto names_of<ExtraRemovalCause> =
    name_list("Pillage", "CleanPollution", "CleanFallout", "Disappear", "Enter");

/// Which diagonal steps a road speeds: none, those with a road round the corner, or all.
enum class RoadMoveMode : std::uint8_t { cardinal, relaxed, fast_always };
template <>
inline constexpr auto names_of<RoadMoveMode> = name_list("Cardinal", "Relaxed", "FastAlways");

/// The further properties of an extra that is a road, a railway or a river.
struct RoadProperties {
  /// In move fragments. Negative if it does not speed movement.
  int move_cost = -1;
  RoadMoveMode move_mode = RoadMoveMode::fast_always;
  /// Added to the tile's output on any terrain.
  OutputAmounts output_constant;
  /// Scaled by the terrain's `road_output_pct`.
  OutputAmounts output_increment;
  OutputAmounts output_bonus_pct;
  /// What it takes to build it where no adjacent tile has it, or a road that it integrates.
  Condition first_reqs;
  /// The other roads that it connects with.
  ExtraSet integrates;
  Flags<RoadFlag> flags;
};

/// The further properties of an extra that is a base, such as a fortress. Each number is a squared
/// radius, or negative for none.
struct BaseProperties {
  int border_sq = -1;
  int vision_main_sq = -1;
  int vision_stealth_sq = -1;
  int vision_subsurface_sq = -1;
  Flags<BaseFlag> flags;
};

/// The further properties of an extra that is a resource, such as wheat.
struct ResourceProperties {
  char identifier = '?';
  OutputAmounts output;
};

/// Anything that a tile can have on top of its terrain: irrigation, a road, a base, pollution, a
/// hut or a resource.
struct Extra : NamedDefinition {
  BitSet<ExtraCause> causes;
  BitSet<ExtraRemovalCause> removal_causes;
  Condition reqs;
  Condition removal_reqs;
  Condition appearance_reqs;
  Condition disappearance_reqs;
  /// These two are per turn, in 10,000.
  int appearance_chance = 15;
  int disappearance_chance = 15;
  bool buildable = false;
  /// Whether the map generator may place it.
  bool generated = true;
  /// In turns of work. If 0, the terrain's time multiplied by `build_time_factor`. Removal is
  /// alike.
  int build_time = 0;
  int build_time_factor = 1;
  int removal_time = 0;
  int removal_time_factor = 1;
  /// In percent, for the unit classes in `native_to`.
  int defense_bonus = 0;
  bool hides_units = false;
  /// Its price in infrastructure points. 0 if it cannot be bought.
  int infrastructure_cost = 0;
  /// A native unit in it causes no unhappiness within this many steps of an allied city. Negative
  /// for nowhere.
  int no_aggression_range = -1;
  /// The tech that a player needs to see it.
  TechId visibility_req = tech_none;
  UnitClassSet native_to;
  /// The extras that cannot share a tile with it. The relation is symmetric.
  ExtraSet conflicts;
  Flags<ExtraFlag> flags;

  std::optional<RoadProperties> road;
  std::optional<BaseProperties> base;
  std::optional<ResourceProperties> resource;

  /// What it adds to its terrain's `cell`. Empty if nothing.
  IdVector<CellQuantityId, std::int64_t> cell;
};

/// Whether the terrain allows the work that makes the extra. This does not test the extra's
/// requirements.
inline bool admits(const Terrain& terrain, const Extra& extra) {
  const auto bars = [&](ExtraCause cause, TerrainAlteration work) {
    return extra.causes.contains(cause) && !terrain.alterations.contains(work);
  };
  if (bars(ExtraCause::irrigation, TerrainAlteration::irrigate) ||
      bars(ExtraCause::mine, TerrainAlteration::mine) || (extra.base && terrain.base_time == 0)) {
    return false;
  }
  if (extra.road && extra.road->flags.contains(RoadFlag::river)) {
    return terrain.flags.contains(TerrainFlag::can_have_river);
  }
  return !extra.road || terrain.road_time != 0;
}

}  // namespace civrules
