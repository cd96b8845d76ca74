#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

// The outcomes Units and Cities. Each gives the names of what it made or changed: none if no row
// was possible.

namespace civrules::game {

std::vector<std::string> apply_unit_rows(Game& game, const Delivery& delivery);
std::vector<std::string> apply_city_rows(Game& game, const Delivery& delivery);

}  // namespace civrules::game
