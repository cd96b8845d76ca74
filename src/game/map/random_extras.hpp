#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Picks a random extra that has this cause and suits the tile, and adds it. Returns false if there
/// is none, or the tile already has the one picked.
bool add_random_extra(Game& game, TileId tile, ExtraCause cause);
/// Adds pollution or fallout to a random tile in the city's radius. Returns false if it finds no
/// tile for it.
bool pollute(Game& game, CityId city, ExtraCause cause);
/// Rolls on every tile for the extras that appear or disappear by themselves. Runs at the end of a
/// turn.
void update_spontaneous_extras(Game& game);

}  // namespace civrules::game
