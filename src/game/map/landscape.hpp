#pragma once

#include "game/observer.hpp"

// Changes to a tile's terrain and extras, and what the rules ask of them.

namespace civrules::game {

/// Whether the extra suits the tile as it is.
bool is_native_to_tile(const Game& game, ExtraId extra, TileId tile);

// The next three are for a tile that the observer sees.

/// Whether a city on the tile would get the extra by itself.
bool is_granted_to_centre(const Observer& observer, ExtraId extra, TileId tile);
/// What a road or a base needs of the tile and of its builder, beyond `reqs`.
bool suits_builder(const Observer& observer, ExtraId extra, const Context& context);
bool is_change_allowed(const Observer& observer, TileId tile, TerrainId terrain);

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
