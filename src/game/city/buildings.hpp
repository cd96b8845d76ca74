#pragma once

#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// A small wonder leaves the owner's other city.
void add_building(Game& game, CityId city, BuildingId building);
/// Whether it is a great wonder that another city has.
bool stands_elsewhere(const Game& game, CityId city, BuildingId building);
void sell_building(Game& game, CityId city, BuildingId building);
void sell_obsolete_buildings(Game& game, CityId city);
/// Those of genus Improvement.
std::vector<BuildingId> improvements_of(const Game& game, CityId city);
/// What a player's first city gets, or what it gets back when it has a city again.
void give_initial_buildings(Game& game, CityId city);
/// Takes away the city's small wonders, and returns those that its owner may rebuild elsewhere.
std::vector<BuildingId> remove_small_wonders(Game& game, CityId city);
void rebuild_small_wonders(Game& game, PlayerId player, const std::vector<BuildingId>& wonders);

}  // namespace civrules::game
