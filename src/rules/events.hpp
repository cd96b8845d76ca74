#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/condition.hpp"

namespace civrules {

/// The events that the game fires.
enum class Event : std::uint8_t {
  hut,
  hut_frighten,
  city_taken,
  city_lost,
  city_destroyed,
  city_built,
  city_grew,
  city_turn,
  building_built,
  disaster,
  discovery_gained,
  discovery_lost,
  unit_built,
  unit_moved,
  combat_won,
  unit_lost,
  first_contact,
  war_declared,
  tech_researched,
  government_changed,
  achievement_gained,
  game_start,
  turn_start
};

/// Every ruleset lists these first, in this order; the events that it declares follow.
constexpr EventId id_of(Event event) {
  return EventId(index_of(event));
}

struct EventType : Named {
  /// What its context may hold.
  Slots parts;
  /// The kind of requirement that, at range Local, tests the thing that it is about.
  std::optional<RequirementKind> topic;
};

Catalog<EventType> built_in_events();

/// A source of rolls. One firing of an event rolls each die once.
struct Die : Named {};

struct Variable : Named {};

/// Passes for a roll u in [0, 1) if low <= u * sides < high.
struct RandomRange {
  int low = 0;
  int high = 100;
  int sides = 100;
  DieId die;
  Span span;
};

/// What happens each time that `event` fires and `condition` holds.
struct EventEffect {
  std::string section;
  Span span;
  PluginId plugin;
  EventId event;
  /// Without the Event requirement.
  Condition condition;
  std::optional<RandomRange> chance;
  OutcomeId outcome;
};

}  // namespace civrules
