#pragma once

#include "game/game.hpp"

// What befalls the map unasked: pollution, disasters and the climate.

namespace civrules::game {

/// Puts a random extra of the cause on the tile, if one suits it and is new there.
bool spoil_tile(Game& game, TileId tile, ExtraCause cause);
/// The same on some tile of the city's radius. False if none was found.
bool pollute(Game& game, CityId city, ExtraCause cause);

// At the end of a turn.
void strike_disasters(Game& game);
void update_climate(Game& game);
void update_spontaneous_extras(Game& game);

}  // namespace civrules::game
