#pragma once

#include <cstdint>

#include "rules/enum_names.hpp"

namespace civrules {

/// How an event came about, which the requirement Reason tests.
enum class EventReason : std::uint8_t {
  // How a unit died.
  killed,
  barbarians,
  city_lost,
  caught,
  shot_down,
  nuke,
  worn_out,
  fuel,
  stranded,
  transport_lost,
  upkeep,
  armistice,
  // How a city changed hands.
  conquest,
  incited,
  // How a tech came.
  researched,
  traded,
  stolen,
  given,
  // What a disaster did.
  harmful,
  harmless
};
template <>
inline constexpr auto names_of<EventReason> =
    name_list("Killed", "Barbarians", "City_Lost", "Caught", "Shot_Down", "Nuke", "Worn_Out",
              "Fuel", "Stranded", "Transport_Lost", "Upkeep", "Armistice", "Conquest", "Incited",
              "Researched", "Traded", "Stolen", "Given", "Harmful", "Harmless");

using EventReasons = BitSet<EventReason>;

}  // namespace civrules
