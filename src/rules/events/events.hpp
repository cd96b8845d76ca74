#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/catalog.hpp"
#include "rules/conditions/condition.hpp"
#include "rules/events/formula.hpp"
#include "rules/events/reasons.hpp"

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
  turn_start,
  unit_turn,
  action_done,
  action_received,
  variable_expired,
  map_generated
};
inline constexpr std::size_t built_in_event_count = index_of(Event::map_generated) + 1;

/// The id of a built-in event. Every ruleset lists these first, in this order, and the events that
/// it declares follow.
constexpr EventId id_of(Event event) {
  return EventId(index_of(event));
}

constexpr bool is_built_in(EventId event) {
  return event.index() < built_in_event_count;
}

/// The definition of an event, built in or declared by an `[event_*]` section.
struct EventType : NamedDefinition {
  /// The parts that the event's context may have.
  ContextSlots parts;
  /// The kind of requirement that, at range Local, tests the event's subject, such as the tech that
  /// was researched.
  std::optional<RequirementKind> topic;
  /// The reasons that it may give.
  EventReasons reasons;
  /// Those of `parts` that the event does not always have.
  ContextSlots optional_parts;
};

/// `declared` are the names of a ruleset's own events. A built-in event that release 0.1 lacked
/// leaves its name to such an event, since saved games hold their rules, and gets "Game_" in front.
DefinitionCatalog<EventType> built_in_events(std::span<const std::string_view> declared = {});

/// A named source of random numbers. One firing of an event rolls each die once, so effects that
/// share a die see the same roll.
struct EventDie : NamedDefinition {};

/// A named integer that outcomes set and requirements test. Each city, each player and the world
/// has its own value.
struct RuleVariable : NamedDefinition {};

/// A roll u in [0, 1) passes if low <= u * sides < high.
struct RollRange {
  int low = 0;
  int high = 100;
  int sides = 100;
};

/// The chance of an event effect, from `req_random_range`.
struct RandomRange : RollRange {
  EventDieId die;
  Span span;
  /// If any of the three numbers is not constant, all of them. They then replace the constants.
  std::optional<std::array<Formula, 3>> formulas;
};

/// For what an event effect fires only once.
enum class OnceScope : std::uint8_t { world, player, city };
template <>
inline constexpr auto names_of<OnceScope> = name_list("World", "Player", "City");

/// What happens each time that `event` fires and `condition` holds.
struct EventEffect {
  std::string section;
  Span span;
  PluginId plugin;
  EventId event;
  /// The section's requirements other than its Event requirement.
  Condition condition;
  std::optional<RandomRange> chance;
  std::optional<OnceScope> once;
  /// With `once`, the turns after which it may fire again.
  std::optional<Formula> cooldown;
  OutcomeId outcome;
};

}  // namespace civrules
