#pragma once

#include <cstdint>

#include "base/enum_array.hpp"
#include "rules/enum_names.hpp"

// The fixed enumerations that requirements and definitions choose from, with their names in rules
// files.

namespace civrules {

/// A kind of thing that tiles and cities yield.
enum class OutputType : std::uint8_t { food, shield, trade, gold, luxury, science };
template <>
inline constexpr auto names_of<OutputType> =
    name_list("food", "shield", "trade", "gold", "luxury", "science");
inline constexpr auto all_outputs = values_of<OutputType>();
/// An amount of each output.
using OutputAmounts = EnumArray<OutputType, int, count_of<OutputType>>;

inline OutputAmounts& operator+=(OutputAmounts& total, const OutputAmounts& more) {
  for (const OutputType output : all_outputs) {
    total[output] += more[output];
  }
  return total;
}
inline OutputAmounts& operator-=(OutputAmounts& total, const OutputAmounts& less) {
  for (const OutputType output : all_outputs) {
    total[output] -= less[output];
  }
  return total;
}

/// The class of a building.
enum class BuildingGenus : std::uint8_t {
  great_wonder,
  small_wonder,
  improvement,
  special,
  convert
};
template <>
inline constexpr auto names_of<BuildingGenus> =
    name_list("GreatWonder", "SmallWonder", "Improvement", "Special", "Convert");

enum class TerrainClass : std::uint8_t { land, oceanic };
template <>
inline constexpr auto names_of<TerrainClass> = name_list("Land", "Oceanic");

/// A kind of work that a terrain may allow without becoming another terrain.
enum class TerrainAlteration : std::uint8_t { irrigate, mine, road, base, place };
template <>
inline constexpr auto names_of<TerrainAlteration> =
    name_list("CanIrrigate", "CanMine", "CanRoad", "CanBase", "CanPlace");

/// The skill level of a computer player.
enum class AiLevel : std::uint8_t {
  away,
  handicapped,
  novice,
  easy,
  normal,
  hard,
  cheating,
  experimental
};
template <>
inline constexpr auto names_of<AiLevel> = name_list("Away", "Handicapped", "Novice", "Easy",
                                                    "Normal", "Hard", "Cheating", "Experimental");

enum class BarbarianKind : std::uint8_t { none, land, sea, animal, land_and_sea };
template <>
inline constexpr auto names_of<BarbarianKind> =
    name_list("None", "Land", "Sea", "Animal", "LandAndSea");

enum class DiplomaticState : std::uint8_t {
  never_met,
  war,
  cease_fire,
  armistice,
  peace,
  alliance,
  team
};
template <>
inline constexpr auto names_of<DiplomaticState> =
    name_list("Never met", "War", "Cease-fire", "Armistice", "Peace", "Alliance", "Team");

/// What a DiplRel requirement can ask. It begins with the diplomatic states, in their order.
enum class DiplomaticRelation : std::uint8_t {
  never_met,
  war,
  cease_fire,
  armistice,
  peace,
  alliance,
  team,
  gives_shared_vision,
  receives_shared_vision,
  has_real_embassy,
  hosts_real_embassy,
  has_embassy,
  hosts_embassy,
  has_casus_belli,
  provided_casus_belli,
  foreign,
  has_team_embassy,
  hosts_team_embassy,
  has_contact
};
template <>
inline constexpr auto names_of<DiplomaticRelation> = name_list(
    "Never met", "War", "Cease-fire", "Armistice", "Peace", "Alliance", "Team",
    "Gives shared vision", "Receives shared vision", "Has real embassy", "Hosts real embassy",
    "Has embassy", "Hosts embassy", "Has Casus Belli", "Provided Casus Belli", "Is foreign",
    "Has team embassy", "Hosts team embassy", "Has Contact");

/// What a CityTile requirement can ask about a tile.
enum class CityTileProperty : std::uint8_t {
  center,
  claimed,
  extras_owned,
  worked,
  same_continent,
  bordering_region
};
template <>
inline constexpr auto names_of<CityTileProperty> = name_list(
    "Center", "Claimed", "Extras Owned", "Worked", "Same Continent", "Bordering TClass Region");

/// What a CityStatus requirement can ask about a city.
enum class CityStatus : std::uint8_t {
  owned_by_original,
  starved,
  disorder,
  celebration,
  transferred,
  loyal
};
template <>
inline constexpr auto names_of<CityStatus> =
    name_list("OwnedByOriginal", "Starved", "Disorder", "Celebration", "Transferred", "Loyal");

/// What a UnitState requirement can ask about a unit.
enum class UnitState : std::uint8_t {
  transported,
  transporting,
  has_home_city,
  on_domestic_tile,
  on_native_tile,
  on_livable_tile,
  in_native_extra,
  moved_this_turn
};
template <>
inline constexpr auto names_of<UnitState> =
    name_list("Transported", "Transporting", "HasHomeCity", "OnDomesticTile", "OnNativeTile",
              "OnLivableTile", "InNativeExtra", "MovedThisTurn");

/// What a unit is busy with.
enum class Activity : std::uint8_t {
  idle,
  pollution,
  mine,
  irrigate,
  fortified,
  sentry,
  pillage,
  go_to,
  explore,
  transform,
  fortifying,
  fallout,
  base,
  road,
  convert,
  cultivate,
  plant,
  clean
};
template <>
inline constexpr auto names_of<Activity> = name_list(
    "Idle", "Pollution", "Mine", "Irrigate", "Fortified", "Sentry", "Pillage", "Goto", "Explore",
    "Transform", "Fortifying", "Fallout", "Base", "Road", "Convert", "Cultivate", "Plant", "Clean");

enum class TopologyFlag : std::uint8_t { wrap_x, wrap_y, iso, hex };
template <>
inline constexpr auto names_of<TopologyFlag> = name_list("WrapX", "WrapY", "ISO", "Hex");
/// The shape of a map: where it wraps, and whether it is isometric or hexagonal.
using Topology = BitSet<TopologyFlag>;
/// The part of the setting `topology` that is the setting `wrap` from Freeciv 3.2.
inline constexpr int wrap_bits =
    1 << index_of(TopologyFlag::wrap_x) | 1 << index_of(TopologyFlag::wrap_y);
/// The rows of an isometric or hex map are staggered, so only an even number of them can wrap.
inline bool suits_height(Topology topology, int height) {
  return height % 2 == 0 || !topology.contains(TopologyFlag::wrap_y) ||
         !topology.intersects({TopologyFlag::iso, TopologyFlag::hex});
}

/// What a PlayerFlag requirement can ask about a player.
enum class PlayerFlag : std::uint8_t { ai, scenario_reserved, first_city };
template <>
inline constexpr auto names_of<PlayerFlag> = name_list("ai", "ScenarioReserved", "FirstCity");

/// What a PlayerState requirement can ask about a player.
enum class PlayerState : std::uint8_t { barbarian, has_capital };
template <>
inline constexpr auto names_of<PlayerState> = name_list("Barbarian", "HasCapital");

/// What a TileRel requirement can ask about two tiles. A region is a continent or an ocean.
enum class TileRelation : std::uint8_t {
  same_terrain_class,
  same_region,
  region_surrounded,
  only_other_region
};
template <>
inline constexpr auto names_of<TileRelation> =
    name_list("Same Terrain Class", "Same Region", "Region Surrounded", "Only Other Region");

/// Which units a source of vision reveals: ordinary, stealthy or submerged ones.
enum class VisionLayer : std::uint8_t { main, stealth, subsurface };
template <>
inline constexpr auto names_of<VisionLayer> = name_list("Main", "Stealth", "Subsurface");

/// A kind of information about another nation, which Freeciv21's Nation_Intelligence effect
/// reveals.
enum class IntelligenceKind : std::uint8_t {
  multipliers,
  wonders,
  score,
  gold,
  government,
  diplomacy,
  techs,
  tax_rates,
  culture,
  mood,
  history
};
template <>
inline constexpr auto names_of<IntelligenceKind> =
    name_list("Multipliers", "Wonders", "Score", "Gold", "Government", "Diplomacy", "Techs",
              "Tax Rates", "Culture", "Mood", "History");

/// The operator with which a requirement compares two numbers.
enum class Comparison : std::uint8_t { equal, not_equal, less, at_most, greater, at_least };
template <>
inline constexpr auto names_of<Comparison> = name_list("=", "!=", "<", "<=", ">", ">=");

constexpr bool compare(std::int64_t left, Comparison comparison, std::int64_t right) {
  switch (comparison) {
    case Comparison::equal: return left == right;
    case Comparison::not_equal: return left != right;
    case Comparison::less: return left < right;
    case Comparison::at_most: return left <= right;
    case Comparison::greater: return left > right;
    case Comparison::at_least: return left >= right;
  }
  return false;
}

}  // namespace civrules
