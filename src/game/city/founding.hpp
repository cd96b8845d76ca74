#pragma once

#include <string>

#include "game/game.hpp"

// Creating and removing cities.

namespace civrules::game {

/// Adds a city's records to the World and the game state, and does nothing else. `id` is as for
/// World::add_city().
CityId register_city(Game& game, PlayerId owner, TileId tile, std::string name, CityId id = {});
/// Sets up a registered city: its centre tile, borders, vision, workers and production.
void establish_city(Game& game, CityId city);
/// Registers and establishes a city during play, and fires City_Built. An empty name means the
/// nation's next city name.
CityId found_city(Game& game, PlayerId owner, TileId tile, std::string name = {});

/// Removes the city without firing City_Destroyed. Its units are lost unless they stand in another
/// city of their owner's, or go with their owner.
void remove_city(Game& game, CityId city);
/// Removes the city, tells the players and fires City_Destroyed. `destroyer` may be empty.
void destroy_city(Game& game, CityId city, PlayerId destroyer);
/// The player's city nearest to the tile, other than `except`. An empty id if there is none.
CityId nearest_city(const Game& game, PlayerId player, TileId tile, CityId except = {});

}  // namespace civrules::game
