#pragma once

#include <vector>

#include "mechanics/fog/observer.hpp"

namespace civrules {

/// Whether the transport can take the unit aboard. The two need not be on the same tile.
bool can_board(const FogObserver& observer, UnitId unit, UnitId transport);
/// A transport on the tile that the unit can board, or nothing.
UnitId transport_for(const FogObserver& observer, UnitId unit, TileId tile);
/// A transport on the tile for a unit that does not exist yet.
UnitId transport_for(const FogObserver& observer, PlayerId owner, UnitTypeId type, TileId tile);
/// Whether the unit may get off where its transport is. True for a unit that is not aboard one.
bool can_leave_transport(const GameFacts& game, UnitId unit);
/// All the units inside the transport, including those inside its cargo.
std::vector<UnitId> all_cargo(const GameFacts& game, UnitId transport);

}  // namespace civrules
