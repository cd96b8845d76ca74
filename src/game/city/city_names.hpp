#pragma once

#include <string>

#include "game/game.hpp"

namespace civrules::game {

/// A name for the player's new city on the tile: from its nation's list, then from the lists of the
/// nations that a civil war links it with, and then a number.
std::string next_city_name(const Game& game, PlayerId player, TileId tile);

}  // namespace civrules::game
