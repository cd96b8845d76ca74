#pragma once

#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// What a unit costs its owner, before its home's allowance.
Outputs upkeep_cost(const Game& game, UnitId unit);
/// What each of the city's supported units costs it, in their order.
std::vector<Outputs> unit_upkeeps(const Game& game, CityId city);
Outputs total_unit_upkeep(const Game& game, CityId city);
int building_upkeep(const Game& game, CityId city, BuildingId building);
int total_building_upkeep(const Game& game, CityId city);

/// Does to a unit what the ruleset says when its upkeep cannot be paid. True if it is gone.
bool miss_upkeep(Game& game, UnitId unit, Output output);
/// Sells and disbands while the treasury is negative: after one city's turn, and after all.
void balance_city_books(Game& game, CityId city);
void balance_national_books(Game& game, PlayerId player);

}  // namespace civrules::game
