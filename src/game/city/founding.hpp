#pragma once

#include <string>

#include "game/game.hpp"

// How a city comes onto the map, and how it leaves.

namespace civrules::game {

/// Only enters a city in the World and the state. `id` as for World::add_city().
CityId register_city(Game& game, PlayerId owner, TileId tile, std::string name, CityId id = {});
/// Gives a registered city its tile, borders, sight, workers and something to build.
void establish_city(Game& game, CityId city);
/// Founds a city in play. An empty name stands for the nation's next.
CityId found_city(Game& game, PlayerId owner, TileId tile, std::string name = {});

/// Takes the city off the map, with no event.
void remove_city(Game& game, CityId city);
/// `destroyer` may be nothing.
void destroy_city(Game& game, CityId city, PlayerId destroyer);
/// Nothing if the player has no city but `except`.
CityId nearest_city(const Game& game, PlayerId player, TileId tile, CityId except = {});

}  // namespace civrules::game
