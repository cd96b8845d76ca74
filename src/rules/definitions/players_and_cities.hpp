#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/enum_array.hpp"
#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"
#include "rules/definitions/flags.hpp"

// The definitions that concern players and their cities.

namespace civrules {

struct Tech : NamedDefinition {
  TechId req1 = tech_none;
  TechId req2 = tech_none;
  /// As written in the ruleset. If empty, the tech inherits the roots of `req1` and `req2`. If
  /// `tech_none`, it inherits none.
  TechId root_req;
  /// Whether the tech cannot be researched, because a prerequisite is "Never" or is itself
  /// disabled.
  bool disabled = false;
  Condition research_reqs;
  Flags<TechFlag> flags;
  /// In bulbs, if the ruleset gives one. Only some styles of tech cost use it.
  std::optional<int> cost;
  /// The `cost_pct` of its tech class.
  int cost_pct = 100;
};

/// What a building such as Coinage turns a city's shields into, in place of being completed.
enum class ShieldConversion : std::uint8_t { nothing, gold, infrastructure };

/// A kind of city improvement or wonder.
struct Building : NamedDefinition {
  BuildingGenus genus = BuildingGenus::improvement;
  Condition reqs;
  Condition obsolete_by = Condition::never();
  /// In shields, before the `shieldbox` setting.
  int build_cost = 0;
  /// In gold per turn.
  int upkeep = 0;
  /// The chance that sabotage of it succeeds, in percent, before effects.
  int sabotage = 0;
  Flags<BuildingFlag> flags;
  /// Empty for a building that can be completed.
  std::optional<ShieldConversion> conversion;

  bool is_wonder() const {
    return genus == BuildingGenus::great_wonder || genus == BuildingGenus::small_wonder;
  }
};

/// A form of government. What it does is in the effects that require it.
struct Government : NamedDefinition {
  Condition reqs;
};

/// A policy: a setting of each player's that scales effects.
struct Multiplier : NamedDefinition {
  /// A player may choose from `start` to `stop`, in steps of `step`.
  int start = 0;
  int stop = 0;
  int step = 1;
  int initial = 0;
  /// An effect is multiplied by (the player's choice + `offset`) * `factor` / 100.
  int offset = 0;
  int factor = 100;
  /// While these fail, the policy cannot be set and goes back to `initial`.
  Condition reqs;
  /// For so many turns after a change, the policy counts as failing its requirements.
  int minimum_turns = 0;
};

/// A job for a citizen who works no tile, such as scientist. Its output comes from effects.
struct Specialist : NamedDefinition {
  Condition reqs;
};

/// A nation's style, which Style requirements test.
struct NationStyle : NamedDefinition {};

/// A set of nations, such as "Ancient", which NationGroup requirements test.
struct NationGroup : NamedDefinition {
  /// How strongly a player's nation draws the random nations of the others into the group.
  int match = 0;
};

/// Something that should, or should not, be at a city for a name to suit it.
struct CitySiteHint {
  /// Empty for a river.
  TerrainId terrain;
  bool present = true;
};

struct CityName {
  std::string text;
  std::vector<CitySiteHint> hints;
};

/// A way in which Freeciv's computer players differ. Here only scripts read these.
enum class LeaderTrait : std::uint8_t { expansionist, trader, aggressive, builder };
template <>
inline constexpr auto names_of<LeaderTrait> =
    name_list("Expansionist", "Trader", "Aggressive", "Builder");

struct LeaderTraitRange {
  int least = 50;
  int most = 50;
  int usual = 50;
};

struct Nation : NamedDefinition {
  std::string plural;
  std::vector<NationGroupId> groups;
  std::vector<std::string> leaders;
  std::vector<CityName> city_names;
  /// The names of its nation sets, in lower case.
  std::vector<std::string> sets;
  /// The nations that are not picked at random for a game that has this one, nor it for theirs.
  std::vector<NationId> conflicts;
  /// The nations that its rebels prefer.
  std::vector<NationId> civil_war_nations;
  NationStyleId style;
  bool playable = true;
  BarbarianKind barbarian = BarbarianKind::none;
  /// What a player of this nation starts with, besides the ruleset's `StartRules`. A government
  /// here replaces the one there.
  GovernmentId init_government;
  std::vector<TechId> init_techs;
  std::vector<BuildingId> init_buildings;
  std::vector<UnitTypeId> init_units;
  EnumArray<LeaderTrait, LeaderTraitRange, count_of<LeaderTrait>> traits;
};

enum class GoodsFlag : std::uint8_t { bidirectional, depletes, self_provided };
template <>
inline constexpr auto names_of<GoodsFlag> = name_list("Bidirectional", "Depletes", "Self-Provided");

/// A kind of goods that a trade route carries.
struct Goods : NamedDefinition {
  Condition reqs;
  /// The shares of a route's trade that the sending and the receiving city get.
  int from_pct = 100;
  int to_pct = 100;
  /// Scales the bonus for a caravan's arrival.
  int onetime_pct = 100;
  BitSet<GoodsFlag> flags;
};

/// What a disaster does to a city.
enum class DisasterEffect : std::uint8_t {
  destroy_building,
  reduce_population,
  empty_food_stock,
  empty_shield_stock,
  pollution,
  fallout,
  reduce_to_destruction
};
template <>
inline constexpr auto names_of<DisasterEffect> =
    name_list("DestroyBuilding", "ReducePopulation", "EmptyFoodStock", "EmptyProdStock",
              "Pollution", "Fallout", "ReducePopDestroy");

/// A kind of misfortune that strikes cities at random.
struct Disaster : NamedDefinition {
  Condition reqs;
  /// Times the `disasters` setting, the chance per city and turn in a million.
  int frequency = 10;
  BitSet<DisasterEffect> damage;
};

/// What a player must do to gain an achievement.
enum class AchievementKind : std::uint8_t {
  spaceship,
  map_known,
  multicultural,
  cultured_city,
  cultured_nation,
  lucky,
  huts,
  metropolis,
  literate,
  land_ahoy,
  killer,
  rich
};
template <>
inline constexpr auto names_of<AchievementKind> =
    name_list("Spaceship", "Map_Known", "Multicultural", "Cultured_City", "Cultured_Nation",
              "Lucky", "Huts", "Metropolis", "Literate", "Land_Ahoy", "Killer", "Rich");

/// A milestone for which a player gains culture.
struct Achievement : NamedDefinition {
  AchievementKind kind = AchievementKind::lucky;
  /// Whether only the first player to reach it gains it.
  bool unique = true;
  /// The threshold that `kind` must reach. For `lucky`, the chance per turn in 10,000.
  int value = 1;
  int culture = 0;
  /// What the first player to gain it is told, and what later ones are.
  std::string first_message;
  std::string later_message;
};

/// The state whose turns a city counter counts.
enum class CityCounterKind : std::uint8_t { owned, celebration, disorder, user };
template <>
inline constexpr auto names_of<CityCounterKind> =
    name_list("Owned", "Celebration", "Disorder", "User");

/// Counts the turns that a city has been in some state.
struct CityCounter : NamedDefinition {
  CityCounterKind kind = CityCounterKind::owned;
  int initial = 0;
  /// The count from which a Counter requirement holds.
  int checkpoint = 0;
};

enum class TreatyClauseKind : std::uint8_t {
  cease_fire,
  peace,
  alliance,
  tech,
  gold,
  city,
  world_map,
  sea_map,
  vision,
  embassy,
  shared_tiles
};
/// The names in commands and saved games. A ruleset's `[clause_*]` sections spell them otherwise.
template <>
inline constexpr auto names_of<TreatyClauseKind> =
    name_list("cease-fire", "peace", "alliance", "tech", "gold", "city", "map", "seamap", "vision",
              "embassy", "tiles");

/// Who may use one kind of clause. Each list is tested with the other party as the other player.
struct TreatyClauseRules {
  Condition giver_reqs;
  Condition receiver_reqs;
  /// What at least one of the two must meet.
  Condition either_reqs;
};

/// When a player knows which small wonders another has.
enum class WonderVisibility : std::uint8_t { always, never, embassy };
template <>
inline constexpr auto names_of<WonderVisibility> = name_list("Always", "Never", "Embassy");

struct DiplomacyRules {
  /// Empty for a kind of clause that the ruleset does not have.
  EnumArray<TreatyClauseKind, std::optional<TreatyClauseRules>, count_of<TreatyClauseKind>> clauses;
  /// The relation of two players who have just met, unless they share an ally.
  DiplomaticState first_contact_state = DiplomaticState::war;
  WonderVisibility small_wonder_visibility = WonderVisibility::always;
};

}  // namespace civrules
