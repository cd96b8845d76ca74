#pragma once

#include "mechanics/fog/observer.hpp"

// Which extras a tile can have, and which terrains it can be changed to.

namespace civrules {

/// Whether the extra can exist on the tile as it is.
bool is_native_to_tile(const GameFacts& game, ExtraId extra, TileId tile);

// The observer must see the tile in the next three.

/// Whether the tile has a city that gets the extra automatically.
bool is_granted_to_centre(const FogObserver& observer, ExtraId extra, TileId tile);
/// Whether the context's tile and builder meet the extra's `reqs`, and what a road or a base needs
/// beyond them.
bool suits_builder(const FogObserver& observer, ExtraId extra, const Context& context);
/// Whether the tile's city and its neighbours allow it to become that terrain.
bool is_change_allowed(const FogObserver& observer, TileId tile, TerrainId terrain);

}  // namespace civrules
