#pragma once

#include "game/game.hpp"
#include "game/scripts/reasons.hpp"
#include "mechanics/city/figures.hpp"

// A city's size: food, plague, and the nationality of its citizens.

namespace civrules::game {

/// Runs the food step of a city's turn, in which it may grow or starve. Returns true if the city's
/// size or units changed, or the city is gone.
bool update_food(Game& game, CityId city, const CityFigures& figures);
/// Sets the city's size, to at least 1, and updates its nationalities, food, borders and workers.
/// Fires no event.
void resize_city(Game& game, CityId city, int size);
/// Takes `loss` citizens from the city. Returns false if that destroys it. `destroyer` may be
/// empty.
bool shrink_city(Game& game, CityId city, int loss, CitySizeReason reason, PlayerId destroyer = {});

/// Makes the city grow by a citizen of this nationality, as if by food. Fires City_Grew.
void add_citizen(Game& game, CityId city, PlayerId nationality);
/// Takes away a citizen of this nationality, who must exist and not be the city's last.
void remove_citizen(Game& game, CityId city, PlayerId nationality);

/// Changes `count` of the city's native citizens to this nationality. Does nothing if the ruleset
/// has no nationalities.
void add_foreigners(Game& game, CityId city, PlayerId nationality, int count);
/// Rolls for one foreign citizen to take on the nationality of the city's owner.
void assimilate(Game& game, CityId city);

}  // namespace civrules::game
