#pragma once

#include <functional>

#include "ai/acting_player.hpp"

// Which unit type serves a purpose best.

namespace civrules::ai {

/// Why a unit is wanted. Each purpose ranks unit types by its own formula.
enum class UnitPurpose : std::uint8_t {
  defend,
  /// Keeps order in a city by martial law, so the cheapest will do.
  police,
  /// Attacks cities.
  attack,
  /// Attacks units in the field, and survives the counterattack.
  skirmish,
  /// Wounds a garrison, so that weaker attackers can beat it.
  bombard,
  found,
  work,
  scout,
  carry,
  trade,
  spy,
  sea_fight,
  air_strike,
  missile_strike
};
inline constexpr std::size_t unit_purpose_count = index_of(UnitPurpose::missile_strike) + 1;

bool keeps_to_coast(const UnitType& type);
/// Whether each of its blows costs a city a citizen, so that bombarding one would ruin the prize.
bool kills_citizens(const ActingPlayer& player, UnitTypeId type);

/// How well the type serves the purpose for its price, or 0 if it does not.
double merit_of(const ActingPlayer& player, UnitTypeId type, UnitPurpose purpose);
/// The type with the highest merit that the city can build or, with no city, that the player can.
/// No type if none serves the purpose. `adjust` may give a factor for each type's merit.
UnitTypeId best_unit_type(const ActingPlayer& player, UnitPurpose purpose, CityId city = {},
                          const std::function<double(UnitTypeId)>& adjust = {});

}  // namespace civrules::ai
