#pragma once

#include <cstdint>

#include "rules/enum_names.hpp"

// The reasons that scripts are given for what happens, under Freeciv's names.

namespace civrules::game {

/// Up to `player_died` the unit is only used up or taken away. From there on it dies.
enum class UnitLossReason : std::uint8_t {
  retired,
  disbanded,
  used,
  detonated,
  missile,
  editor,
  player_died,
  killed,
  barbarians,
  city_lost,
  starved,
  sold,
  upkeep,
  executed,
  eliminated,
  non_native_terrain,
  armistice,
  shot_down,
  nuke,
  hit_points,
  fuel,
  stack_conflict,
  bribed,
  captured,
  caught,
  transport_lost
};

enum class BuildingLossReason : std::uint8_t {
  sold,
  upkeep,
  obsolete,
  landlocked,
  disaster,
  sabotaged,
  attacked,
  razed,
  conquered,
  city_destroyed
};

enum class CitySizeReason : std::uint8_t {
  growth,
  unit_added,
  migration_to,
  famine,
  plague,
  disaster,
  unit_built,
  upkeep,
  attack,
  bombard,
  nuke,
  poison,
  incited,
  conquest,
  migration_from
};

enum class CityTransferReason : std::uint8_t {
  conquest,
  incited,
  trade,
  civil_war,
  back_to_founder,
  to_barbarians
};

}  // namespace civrules::game

template <>
inline constexpr auto civrules::names_of<civrules::game::UnitLossReason> =
    name_list("retired", "disbanded", "used", "detonated", "missile", "editor", "player_died",
              "killed", "barb_unleash", "city_lost", "starved", "sold", "upkeep", "executed",
              "eliminated", "nonnative_terr", "armistice", "sdi", "nuke", "hp_loss", "fuel",
              "stack_conflict", "bribed", "captured", "caught", "transport_lost");
template <>
inline constexpr auto civrules::names_of<civrules::game::BuildingLossReason> =
    name_list("sold", "cant_maintain", "obsolete", "landlocked", "disaster", "sabotaged",
              "attacked", "razed", "conquered", "city_destroyed");
template <>
inline constexpr auto civrules::names_of<civrules::game::CitySizeReason> =
    name_list("growth", "unit_added", "migration_to", "famine", "plague", "disaster", "unit_built",
              "upkeep_failure", "attack", "bombard", "nuke", "poison", "incited", "conquest",
              "migration_from");
template <>
inline constexpr auto civrules::names_of<civrules::game::CityTransferReason> = name_list(
    "conquest", "incited", "trade", "civil_war", "death-back_to_original", "death-barbarians_get");
