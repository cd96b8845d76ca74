#pragma once

#include <span>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// Picks good start tiles of similar value, far from each other and from `taken`, preferring
/// continents that several players share. Returns fewer than `count` if the map has no room.
std::vector<TileId> find_start_positions(const Game& game, int count,
                                         std::span<const TileId> taken);

}  // namespace civrules::game
