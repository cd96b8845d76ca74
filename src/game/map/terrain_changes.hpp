#pragma once

#include "game/game.hpp"

// Changes to a tile's terrain and extras.

namespace civrules::game {

// Each of these sees to bases, workers and the units that can no longer stay.

/// It takes the place of those that it conflicts with. `builder` may be nothing.
void add_extra(Game& game, TileId tile, ExtraId extra, PlayerId builder = {});
void remove_extra(Game& game, TileId tile, ExtraId extra);
void change_terrain(Game& game, TileId tile, TerrainId terrain);

/// With no event.
void remove_huts(Game& game, TileId tile);
void remove_unsuited_extras(Game& game, TileId tile);
void grant_centre_extras(Game& game, CityId city);

}  // namespace civrules::game
