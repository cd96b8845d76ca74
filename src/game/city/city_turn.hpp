#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Runs a city's end-of-turn update: production, mood, plague, food, science, gold and pollution.
/// The city may be gone afterwards.
void run_city_turn(Game& game, CityId city);

}  // namespace civrules::game
