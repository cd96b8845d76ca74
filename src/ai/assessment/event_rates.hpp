#pragma once

#include <cstdint>

#include "rules/ruleset.hpp"

namespace civrules::ai {

/// How often an event is expected to fire.
struct EventRate {
  enum class Scope : std::uint8_t { player, city, unit };

  /// In a turn, for each player, city or unit.
  double per_turn = 0;
  Scope scope = Scope::player;
};

/// A ruleset's own event is as frequent as the rules that fire it, if their requirements all hold.
IdVector<EventId, EventRate> estimate_event_rates(const Ruleset& rules);

/// The share of the rolls that pass.
double chance_of(const RollRange& range);

}  // namespace civrules::ai
