#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"
#include "rules/definitions/flags.hpp"

// The definitions that concern players and their cities.

namespace civrules {

struct Tech : Named {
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
  std::optional<int> cost;
  /// The `cost_pct` of its tech class.
  int cost_pct = 100;
};

struct Building : Named {
  BuildingGenus genus = BuildingGenus::improvement;
  Condition reqs;
  Condition obsolete_by = Condition::never();
  int build_cost = 0;
  int upkeep = 0;
  int sabotage = 0;
  Flags<BuildingFlag> flags;

  bool is_wonder() const {
    return genus == BuildingGenus::great_wonder || genus == BuildingGenus::small_wonder;
  }
};

struct Government : Named {
  Condition reqs;
};

/// A policy: a setting of each player's that scales effects.
struct Multiplier : Named {
  int start = 0;
  int stop = 0;
  int step = 1;
  int initial = 0;
  int offset = 0;
  int factor = 100;
};

struct Specialist : Named {
  Condition reqs;
};

/// A nation's style, which Style requirements test.
struct NationStyle : Named {};

struct NationGroup : Named {};

struct Nation : Named {
  std::string plural;
  std::vector<NationGroupId> groups;
  std::vector<std::string> leaders;
  std::vector<std::string> city_names;
  NationStyleId style;
  bool playable = true;
  BarbarianKind barbarian = BarbarianKind::none;
  GovernmentId init_government;
  std::vector<TechId> init_techs;
  std::vector<BuildingId> init_buildings;
  std::vector<UnitTypeId> init_units;
};

enum class GoodsFlag : std::uint8_t { bidirectional, depletes, self_provided };
template <>
inline constexpr auto names_of<GoodsFlag> = name_list("Bidirectional", "Depletes", "Self-Provided");

struct Goods : Named {
  Condition reqs;
  int from_pct = 100;
  int to_pct = 100;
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

struct Disaster : Named {
  Condition reqs;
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
  land_ahoy
};
template <>
inline constexpr auto names_of<AchievementKind> =
    name_list("Spaceship", "Map_Known", "Multicultural", "Cultured_City", "Cultured_Nation",
              "Lucky", "Huts", "Metropolis", "Literate", "Land_Ahoy");

struct Achievement : Named {
  AchievementKind kind = AchievementKind::lucky;
  bool unique = true;
  int value = 1;
  int culture = 0;
  std::string first_message;
  std::string later_message;
};

enum class CityCounterKind : std::uint8_t { owned, celebration, disorder, user };
template <>
inline constexpr auto names_of<CityCounterKind> =
    name_list("Owned", "Celebration", "Disorder", "User");

/// Counts the turns that a city has been in some state.
struct CityCounter : Named {
  CityCounterKind kind = CityCounterKind::owned;
  int initial = 0;
  int checkpoint = 0;
};

}  // namespace civrules
