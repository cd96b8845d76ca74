#pragma once

#include <cstdint>

#include "rules/enum_names.hpp"

namespace civrules {

/// One part of the context in which a requirement is tested.
enum class ContextSlot : std::uint8_t {
  player,
  other_player,
  city,
  building,
  tile,
  unit,
  unit_type,
  output,
  specialist,
  action,
  extra,
  activity,
  other_tile,
  vision_layer,
  intelligence,
  /// How an event came about.
  reason,
  /// The thing that an event is about, such as the tech of Tech_Researched.
  topic
};
template <>
inline constexpr auto names_of<ContextSlot> =
    name_list("player", "other player", "city", "building", "tile", "unit", "unit type", "output",
              "specialist", "action", "extra", "activity", "other tile", "vision layer",
              "kind of intelligence", "reason", "topic");

using ContextSlots = BitSet<ContextSlot>;

}  // namespace civrules
