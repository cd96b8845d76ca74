#pragma once

#include <vector>

#include "game/observer.hpp"

namespace civrules::game {

/// Wherever the two are.
bool can_board(const Observer& observer, UnitId unit, UnitId transport);
/// A transport on the tile that the unit can board, or nothing.
UnitId transport_for(const Observer& observer, UnitId unit, TileId tile);
/// The same for a unit that does not exist yet.
UnitId transport_for(const Observer& observer, PlayerId owner, UnitTypeId type, TileId tile);
/// True also for a unit that is no cargo.
bool can_leave_transport(const Game& game, UnitId unit);
/// The cargo, and the cargo's cargo.
std::vector<UnitId> all_cargo(const Game& game, UnitId transport);

}  // namespace civrules::game
