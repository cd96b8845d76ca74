#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Production, mood, plague, food, science, gold and pollution. The city may be gone afterwards.
void run_city_turn(Game& game, CityId city);

}  // namespace civrules::game
