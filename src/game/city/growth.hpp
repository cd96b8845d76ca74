#pragma once

#include "game/game.hpp"
#include "mechanics/city/figures.hpp"

// A city's size: food, plague, and the nationality of its citizens.

namespace civrules::game {

/// The food step of a city's turn. True if the city's size or units changed, or the city is gone.
bool update_food(Game& game, CityId city, const CityFigures& figures);
/// Sets a size of at least 1, and sees to citizens, food, borders and workers. Fires no event.
void resize_city(Game& game, CityId city, int size);
/// False if that destroys the city. `destroyer` may be nothing.
bool shrink_city(Game& game, CityId city, int loss, PlayerId destroyer = {});

/// Counts so many of the city's citizens as of that nationality, where the ruleset has any.
void add_foreigners(Game& game, CityId city, PlayerId nationality, int count);
void assimilate(Game& game, CityId city);

}  // namespace civrules::game
