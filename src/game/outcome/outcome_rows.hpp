#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

// These apply the table of a Units or a Cities outcome. Each returns the names of the units or
// cities that it created or changed. The list is empty if no row could be applied.

namespace civrules::game {

std::vector<std::string> apply_unit_rows(Game& game, const QueuedOutcome& queued);
std::vector<std::string> apply_city_rows(Game& game, const QueuedOutcome& queued);

}  // namespace civrules::game
