#pragma once

#include <cstdint>

#include "rules/enum_names.hpp"

// The flags that the game acts on. A ruleset may add its own to each family, numbered after these:
// so get a flag's name from the ruleset's `FlagNames`, not from name_of().

namespace civrules {

enum class UnitFlag : std::uint8_t {
  cant_fortify,
  has_no_zoc,
  ig_zoc,
  non_mil,
  ig_ter,
  one_attack,
  field_unit,
  provoking,
  partial_invis,
  settlers,
  diplomat,
  coast_strict,
  coast,
  spy,
  only_native_attack,
  fanatic,
  game_loss,
  unique,
  evacuate_first,
  super_spy,
  no_home,
  no_veteran,
  city_buster,
  no_build,
  bad_wall_attacker,
  bad_city_defender,
  barbarian_only,
  shield_to_gold,
  beach_lander,
  new_city_games_only,
  can_escape,
  can_kill_escaping,
  never_blocked
};
template <>
inline constexpr auto names_of<UnitFlag> = name_list(
    "Cant_Fortify", "HasNoZOC", "IgZOC", "NonMil", "IgTer", "OneAttack", "FieldUnit", "Provoking",
    "Partial_Invis", "Settlers", "Diplomat", "CoastStrict", "Coast", "Spy", "Only_Native_Attack",
    "Fanatic", "GameLoss", "Unique", "EvacuateFirst", "SuperSpy", "NoHome", "NoVeteran",
    "CityBuster", "NoBuild", "BadWallAttacker", "BadCityDefender", "BarbarianOnly", "Shield2Gold",
    "BeachLander", "NewCityGamesOnly", "CanEscape", "CanKillEscaping", "NeverBlocked");

/// A purpose for which the game picks a unit type, such as a hut's gift or a starting unit.
enum class UnitRole : std::uint8_t {
  first_build,
  explorer,
  hut,
  hut_tech,
  partisan,
  defend_ok,
  defend_good,
  ferryboat,
  barbarian,
  barbarian_tech,
  barbarian_boat,
  barbarian_build,
  barbarian_build_tech,
  barbarian_leader,
  barbarian_sea,
  barbarian_sea_tech,
  settlers,
  hunter,
  cities_start_unit,
  worker_start_unit,
  explorer_start_unit,
  king_start_unit,
  diplomat_start_unit,
  ferry_start_unit,
  defend_ok_start_unit,
  defend_good_start_unit,
  attack_fast_start_unit,
  attack_strong_start_unit
};
template <>
inline constexpr auto names_of<UnitRole> = name_list(
    "FirstBuild", "Explorer", "Hut", "HutTech", "Partisan", "DefendOk", "DefendGood", "Ferryboat",
    "Barbarian", "BarbarianTech", "BarbarianBoat", "BarbarianBuild", "BarbarianBuildTech",
    "BarbarianLeader", "BarbarianSea", "BarbarianSeaTech", "Settlers", "Hunter", "CitiesStartUnit",
    "WorkerStartUnit", "ExplorerStartUnit", "KingStartUnit", "DiplomatStartUnit", "FerryStartUnit",
    "DefendOkStartUnit", "DefendGoodStartUnit", "AttackFastStartUnit", "AttackStrongStartUnit");

enum class UnitClassFlag : std::uint8_t {
  terrain_speed,
  terrain_defense,
  damage_slows,
  can_occupy_city,
  missile,
  build_anywhere,
  unreachable,
  collect_ransom,
  zoc,
  can_fortify,
  can_pillage,
  doesnt_occupy_tile,
  attack_non_native,
  kill_citizen
};
template <>
inline constexpr auto names_of<UnitClassFlag> =
    name_list("TerrainSpeed", "TerrainDefense", "DamageSlows", "CanOccupyCity", "Missile",
              "BuildAnywhere", "Unreachable", "CollectRansom", "ZOC", "CanFortify", "CanPillage",
              "DoesntOccupyTile", "AttackNonNative", "KillCitizen");

enum class TerrainFlag : std::uint8_t {
  no_barbs,
  no_cities,
  starter,
  can_have_river,
  unsafe_coast,
  fresh_water,
  not_generated,
  no_zoc,
  no_fortify,
  frozen
};
template <>
inline constexpr auto names_of<TerrainFlag> =
    name_list("NoBarbs", "NoCities", "Starter", "CanHaveRiver", "UnsafeCoast", "FreshWater",
              "NotGenerated", "NoZoc", "NoFortify", "Frozen");

enum class ExtraFlag : std::uint8_t {
  native_tile,
  refuel,
  terr_change_removes,
  auto_on_city_center,
  always_on_city_center,
  connect_land,
  global_warming,
  nuclear_winter,
  show_flag,
  natural_defense,
  no_stack_death
};
template <>
inline constexpr auto names_of<ExtraFlag> = name_list(
    "NativeTile", "Refuel", "TerrChangeRemoves", "AutoOnCityCenter", "AlwaysOnCityCenter",
    "ConnectLand", "GlobalWarming", "NuclearWinter", "ShowFlag", "NaturalDefense", "NoStackDeath");

enum class RoadFlag : std::uint8_t {
  requires_bridge,
  prevents_other_roads,
  river,
  unrestricted_infra,
  jump_from,
  jump_to
};
template <>
inline constexpr auto names_of<RoadFlag> = name_list(
    "RequiresBridge", "PreventsOtherRoads", "River", "UnrestrictedInfra", "JumpFrom", "JumpTo");

/// A flag of an extra that is a base, such as a fortress.
enum class BaseFlag : std::uint8_t { no_aggressive };
template <>
inline constexpr auto names_of<BaseFlag> = name_list("NoAggressive");

enum class TechFlag : std::uint8_t {
  bonus_tech,
  bridge,
  build_airborne,
  claim_ocean,
  claim_ocean_limited
};
template <>
inline constexpr auto names_of<TechFlag> =
    name_list("Bonus_Tech", "Bridge", "Build_Airborne", "Claim_Ocean", "Claim_Ocean_Limited");

enum class BuildingFlag : std::uint8_t {
  visible_by_others,
  save_small_wonder,
  gold,
  disaster_proof
};
template <>
inline constexpr auto names_of<BuildingFlag> =
    name_list("VisibleByOthers", "SaveSmallWonder", "Gold", "DisasterProof");

}  // namespace civrules
