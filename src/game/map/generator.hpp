#pragma once

#include <span>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

// Each draws on a stream of its own, so that a map depends only on the seed, the settings and the
// terrains.

/// Fills the game's blank map with continents, rivers, resources and huts.
void generate_map(Game& game);
void scatter_resources(Game& game);
void scatter_huts(Game& game);

/// Good sites of like worth, well apart from each other and from `taken`, mostly on land that
/// several share. Fewer than `count` if the map has no room.
std::vector<TileId> find_start_positions(const Game& game, int count,
                                         std::span<const TileId> taken);

}  // namespace civrules::game
