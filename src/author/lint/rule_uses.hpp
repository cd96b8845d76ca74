#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/ruleset.hpp"

namespace civrules::author::lint {

/// The parts of a context, such as a city or a unit, that a condition or an outcome has where it is
/// used.
struct AvailableContext {
  /// Names the use in messages, such as `Max_Rates` or `the event Hut`.
  std::string name;
  /// Every part that the context can ever have.
  ContextSlots slots;
  /// For an event that has a topic, the kind of requirement that tests it.
  std::optional<RequirementKind> topic;
  EventReasons reasons;
};

/// Whether the place of a condition changes how its rows are read.
enum class ConditionRole : std::uint8_t {
  plain,
  /// Of an action enabler. Freeciv requires certain rows, even if the others imply them.
  enabler,
  /// Evaluated for a building that is not built yet, so its Building rows are not tested.
  construction,
  /// A row that gives maybe counts as met.
  lenient,
  /// Of an extra that makes its tile native. Freeciv reads its TerrainClass row to tell where units
  /// can move.
  native_extra,
  /// Any one of its rows is enough.
  any_row
};

/// A condition of the ruleset, with what the checks need to know about where it is used.
struct ConditionInContext {
  const Condition* condition = nullptr;
  /// The header of its section.
  Span span;
  /// What follows if it cannot hold, such as `this effect never applies`.
  std::string consequence;
  /// Nothing if it is not known.
  std::optional<AvailableContext> context;
  ConditionRole role = ConditionRole::plain;
  /// Whether the context's city always belongs to the context's player.
  bool owns_city = false;
};

/// Leaves out the effects and enablers that the loader adds for a Freeciv version, which are in no
/// file. The results point into the rules.
std::vector<ConditionInContext> condition_uses_of(const Ruleset& rules);

AvailableContext context_of_effect(const Ruleset& rules, const EventEffect& effect);
AvailableContext discovery_context();

}  // namespace civrules::author::lint
