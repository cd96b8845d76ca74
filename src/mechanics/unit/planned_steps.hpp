#pragma once

#include "mechanics/fog/observer.hpp"

// What the enablers say of a step that a unit would take later, from a tile where it is not yet.

namespace civrules {

struct PlannedStep {
  PlayerId owner;
  UnitTypeId type;
  /// Nothing for an imagined unit.
  UnitId unit;
  /// The move fragments that the unit would have if it waited for a new turn.
  int rate = 0;
  TileId from;
  TileId to;
  /// Whether the unit is aboard a transport on `from`.
  bool is_aboard = false;
  /// The transport on `to` that it would board, if any.
  UnitId transport;
};

/// Whether some action that takes the step would be enabled, at once or after a rest, as far as the
/// observer can tell. Terrain, borders and strangers are left to the caller.
bool may_be_enabled(const FogObserver& observer, const PlannedStep& step);
/// The same for a unit's next step.
bool may_be_enabled(const FogObserver& observer, UnitId unit, TileId to);

}  // namespace civrules
