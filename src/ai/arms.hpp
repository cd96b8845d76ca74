#pragma once

#include "ai/seat.hpp"

// Which unit type serves a purpose best.

namespace civrules::ai {

enum class Purpose : std::uint8_t {
  defend,
  police,
  /// Breaks a city's defenders.
  attack,
  /// Catches foes in the field, and lives through their answer.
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
double merit_of(const Seat& seat, UnitTypeId type, Purpose purpose);
/// Among those that the city can build; with no city, among those that the player can. Nothing if
/// none will do.
UnitTypeId best_type(const Seat& seat, Purpose purpose, CityId city = {});

}  // namespace civrules::ai
