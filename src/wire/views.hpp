#pragma once

#include "game/view.hpp"
#include "wire/rpc.hpp"

// What a player knows, as JSON. These functions read only a View, so they cannot leak hidden facts.

namespace civrules::wire {

/// The player, its cities and units, and what it sees of the others.
Json json_of(const game::View& view);
Json json_of(const OfferedChoice& choice, const Ruleset& rules);
/// The known tiles in a rectangle, which is clipped to the map.
Json known_tiles(const game::View& view, MapPosition corner, MapPosition size);
/// The parameters of a `game.message` notification.
Json json_of(const game::Message& message, const MapGrid& grid);

}  // namespace civrules::wire
