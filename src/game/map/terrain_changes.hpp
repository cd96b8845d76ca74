#pragma once

#include "game/game.hpp"

// Changes to a tile's terrain and extras.

namespace civrules::game {

/// Whether a city stands on the tile that could not stand on the terrain.
inline bool would_destroy_city(const Game& game, TileId tile, TerrainId terrain) {
  return game.tile(tile).city &&
         game.rules().terrains[terrain].flags.contains(TerrainFlag::no_cities);
}

// The next three functions also update the tile's bases and worker, and displace the units that can
// no longer stay there.

/// Adds an extra and removes those that conflict with it. `builder`, which may be empty, becomes
/// the owner of a new base.
void add_extra(Game& game, TileId tile, ExtraId extra, PlayerId builder = {});
void remove_extra(Game& game, TileId tile, ExtraId extra);
void change_terrain(Game& game, TileId tile, TerrainId terrain);

/// Removes the tile's huts without firing an event.
void remove_huts(Game& game, TileId tile);
/// Removes the extras that are not native to the tile.
void remove_unsuited_extras(Game& game, TileId tile);
/// Adds the extras, such as roads, that the city's centre tile gets for free.
void grant_centre_extras(Game& game, CityId city);

}  // namespace civrules::game
