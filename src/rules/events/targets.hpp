#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rules/conditions/condition.hpp"
#include "rules/events/formula.hpp"

namespace civrules {

enum class TargetKind : std::uint8_t { city, unit, tile, player };
template <>
inline constexpr auto names_of<TargetKind> = name_list("City", "Unit", "Tile", "Player");

/// Whose things are candidates: the acting player's, the other player's, those of anybody but the
/// acting player, or all.
enum class TargetOwners : std::uint8_t { own, other, foreign, any };
template <>
inline constexpr auto names_of<TargetOwners> = name_list("Own", "Other", "Foreign", "Any");

enum class TargetPick : std::uint8_t { random, all, most, least };
template <>
inline constexpr auto names_of<TargetPick> = name_list("Random", "All", "Most", "Least");

/// A `[target_*]` section: how an outcome picks the things that it happens to.
struct EventTarget {
  std::string section;
  Span span;
  PluginId plugin;

  TargetKind kind = TargetKind::city;
  TargetOwners owners = TargetOwners::own;
  /// In steps from the event's tile.
  std::optional<Formula> within;
  /// Tested for each candidate, as is `by`.
  Condition condition;

  TargetPick pick = TargetPick::random;
  /// What Most and Least compare, and the weight for Random.
  std::optional<Formula> by;
  Formula count{.number = 1};
  /// Each thing picked is kept `chance` times in `chance_sides`.
  Formula chance{.number = 100};
  Formula chance_sides{.number = 100};
  /// Whether the acting player stays so, and the thing's owner becomes the other player.
  bool keeps_player = false;

  /// The targets that `within` and the condition count(), and those that `by` does.
  std::vector<EventTargetId> counted;
  std::vector<EventTargetId> counted_by_score;
};

/// The parts of the context in which a candidate is tested, under an event with these parts.
ContextSlots candidate_slots(const EventTarget& target, ContextSlots event);
/// The parts that an outcome has once the target has picked a thing.
ContextSlots picked_slots(const EventTarget& target, ContextSlots event);
/// The parts without which the target has no candidate.
ContextSlots slots_needed(const EventTarget& target);

}  // namespace civrules
