#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"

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

/// The id of a built-in event. Every ruleset lists these first, in this order, and the events that
/// it declares follow.
constexpr EventId id_of(Event event) {
  return EventId(index_of(event));
}

/// The definition of an event, built in or declared by an `[event_*]` section.
struct EventType : NamedDefinition {
  /// The parts that the event's context may have.
  ContextSlots parts;
  /// The kind of requirement that, at range Local, tests the event's subject, such as the tech that
  /// was researched.
  std::optional<RequirementKind> topic;
};

DefinitionCatalog<EventType> built_in_events();

/// A named source of random numbers. One firing of an event rolls each die once, so effects that
/// share a die see the same roll.
struct EventDie : NamedDefinition {};

/// A named integer that outcomes set and requirements test. Each city, each player and the world
/// has its own value.
struct RuleVariable : NamedDefinition {};

/// The chance of an event effect, from `req_random_range`. A roll u in [0, 1) passes if low <= u *
/// sides < high.
struct RandomRange {
  int low = 0;
  int high = 100;
  int sides = 100;
  EventDieId die;
  Span span;
};

/// What happens each time that `event` fires and `condition` holds.
struct EventEffect {
  std::string section;
  Span span;
  PluginId plugin;
  EventId event;
  /// The section's requirements other than its Event requirement.
  Condition condition;
  std::optional<RandomRange> chance;
  OutcomeId outcome;
};

}  // namespace civrules
