#pragma once

#include <cstdint>
#include <optional>

#include "rules/conditions/requirement.hpp"
#include "rules/events/reasons.hpp"
#include "rules/ids.hpp"

namespace civrules {

class World;

using PlayerId = Id<struct Player>;
using CityId = Id<struct City>;
using UnitId = Id<struct Unit>;
using TileId = Id<struct Tile>;

/// The thing that an event is about, such as the tech of Tech_Researched.
struct EventTopic {
  RequirementKind kind = RequirementKind::none;
  std::int32_t value = -1;

  static constexpr EventTopic of(RequirementKind kind, auto id) { return {kind, id.value()}; }
};

/// The things that a requirement is tested against. Any part may be empty, and the parts need not
/// be consistent. Only the unit type is ever derived, from the unit: a city supplies neither its
/// owner nor its tile.
struct Context {
  PlayerId player;
  PlayerId other_player;
  CityId city;
  BuildingId building;
  TileId tile;
  UnitId unit;
  UnitTypeId unit_type;
  std::optional<OutputType> output;
  /// For a city that is not on a map: which of its cells is meant. 0 is its own.
  std::uint8_t cell = 0;
  SpecialistId specialist;
  ActionId action;
  ExtraId extra;
  std::optional<Activity> activity;
  TileId other_tile;
  std::optional<VisionLayer> vision_layer;
  std::optional<IntelligenceKind> intelligence;
  std::optional<EventReason> reason;
  EventTopic topic;
  /// If set, requirements read the neighbours of the city or tile from this snapshot instead: see
  /// `EventRoundSnapshot`. The snapshot contains the context's players and city.
  const World* round_start = nullptr;

  /// The parts that are not empty.
  ContextSlots slots() const;
  /// A topic that is a building, an extra or an action is that part of the context as well.
  void set_topic(EventTopic thing);
};

}  // namespace civrules
