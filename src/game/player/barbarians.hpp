#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Returns the barbarian player of this kind, adding it if there is none. Each call also gives it
/// some gold. Returns an empty id if the ruleset has no such nation or the game is full.
PlayerId find_or_add_barbarians(Game& game, BarbarianKind kind);
/// Kills the units on the tile, but for those of `killer`, which may be empty.
void kill_units_by_barbarians(Game& game, TileId tile, PlayerId killer);
/// Releases barbarians around the tile, as a hut does. They may kill the units on it. Returns false
/// if nothing happens.
bool unleash_barbarians(Game& game, TileId tile, RandomStream& random);
/// Rolls for barbarian uprisings near cities. Runs at the end of a turn.
void raise_uprisings(Game& game);
/// Scatters wild animals over the map. Runs at the start of a game.
void place_animals(Game& game);

}  // namespace civrules::game
