#pragma once

#include <span>

#include "game/game.hpp"

namespace civrules::game {

/// Swaps start tiles for as long as that brings team mates together, as `teamplacement` asks. Entry
/// i is the tile of the game's i-th player.
void gather_teams(const Game& game, std::span<TileId> starts);

}  // namespace civrules::game
