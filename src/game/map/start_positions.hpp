#pragma once

#include <span>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// Good sites of like worth, well apart from each other and from `taken`, mostly on land that
/// several share. Fewer than `count` if the map has no room.
std::vector<TileId> find_start_positions(const Game& game, int count,
                                         std::span<const TileId> taken);

}  // namespace civrules::game
