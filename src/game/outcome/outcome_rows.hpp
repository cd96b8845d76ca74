#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

// These apply the tables of the outcomes Units and Cities. Each returns the names of what it made
// or changed, which is an empty list if no row was possible.

namespace civrules::game {

std::vector<std::string> apply_unit_rows(Game& game, const QueuedOutcome& queued);
std::vector<std::string> apply_city_rows(Game& game, const QueuedOutcome& queued);

}  // namespace civrules::game
