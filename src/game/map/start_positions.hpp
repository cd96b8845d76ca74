#pragma once

#include <span>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// Picks good start tiles of similar value, far from each other and from `taken`, and shares them
/// among the landmasses as `startpos` asks. From each, `first_unit` can reach the ruleset's
/// `min_start_native_area`. Returns fewer than `count` if the map has no room.
std::vector<TileId> find_start_positions(const Game& game, int count, std::span<const TileId> taken,
                                         UnitTypeId first_unit);

}  // namespace civrules::game
