#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Sends each of the player's automated workers that is idle to the most rewarding work nearby.
void run_automated_workers(Game& game, PlayerId player);

}  // namespace civrules::game
