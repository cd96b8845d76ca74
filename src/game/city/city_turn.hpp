#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Runs a city's end-of-turn update: production, mood, plague, food, science, gold and pollution.
/// The city may be gone afterwards.
void run_city_turn(Game& game, CityId city);
/// Adds a turn to every city's counters of the type Owned.
void count_owned_turns(Game& game);

}  // namespace civrules::game
