#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/context.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// One outcome of a fired event, as the queue hands it to the game or the host to apply.
struct QueuedOutcome {
  enum class Status : std::uint8_t {
    /// The caller applies it, or calls EventQueue::impossible().
    to_apply,
    /// The engine has applied it (a variable, a discovery, an event or a choice). The caller only
    /// shows its message.
    applied,
    /// It was impossible, as the context lacks a part that it needs, its target picks nothing or
    /// nothing would change; or it has a `fault`. The caller need only log it; its `otherwise`
    /// comes next.
    skipped,
  };

  Status status = Status::to_apply;
  OutcomeId outcome;
  /// Nothing for a discovery's own `apply:`.
  EventEffectId effect;
  EventId event;
  /// The event's context, with any thing that a target has picked, and without the players, cities
  /// and units that have been removed since.
  Context context;
  /// The outcome's amount, evaluated and within the range of its kind.
  std::int64_t amount = 0;
  /// The rows of a Units or a Cities outcome, with their formulas evaluated.
  std::vector<UnitRecord> units;
  std::vector<CityRecord> cities;
  /// A mistake in the rules, which the caller reports, such as "its amount divides by 0".
  std::string fault;
  /// Seeds whatever choices the caller has to make: `RandomStream(queued.draw)`.
  std::uint64_t draw = 0;
  /// The techs that other outcomes of this firing give by name. A random tech must not be one.
  TechSet named_techs;
};

/// A warning such as "The Gold of [effect_x] is skipped: its amount divides by 0."
std::string fault_report(const Ruleset& rules, const QueuedOutcome& queued);

/// Names the sections of a loop, such as "[effect_a] and [effect_b]".
std::string sections_text(const Ruleset& rules, const std::vector<OutcomeId>& outcomes);

}  // namespace civrules
