#pragma once

#include "game/game.hpp"

// What a person's city builds when it has no orders. The choice is that of Freeciv's advisor.

namespace civrules::game {

/// The buildings, wonders aside, that the advisor thinks would do something for the city. It judges
/// effects without an output or a unit, so it overlooks those that require one.
BuildingSet useful_buildings(const Game& game, CityId city);

/// The first of the useful buildings that the city can build, or else the first building that is no
/// small wonder. Empty if there is none.
BuildingId advised_building(const Game& game, CityId city, const BuildingSet& useful);

}  // namespace civrules::game
