#pragma once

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
  found,
  work,
  scout,
  carry,
  trade,
  spy
};

bool keeps_to_coast(const UnitType& type);

/// How well the type serves the purpose for its price, or 0 if it does not.
double merit_of(const ActingPlayer& player, UnitTypeId type, UnitPurpose purpose);
/// The type with the highest merit that the city can build or, with no city, that the player can.
/// No type if none serves the purpose.
UnitTypeId best_unit_type(const ActingPlayer& player, UnitPurpose purpose, CityId city = {});

}  // namespace civrules::ai
