#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Adds the map's pollution and fallout to the risks of global warming and nuclear winter, and
/// rolls for each. Either one changes the terrain of random tiles. Runs at the end of a turn.
void update_climate(Game& game);
/// Brings global warming, or else nuclear winter, to about that many tiles.
void force_climate_change(Game& game, bool is_warming, int tiles);

}  // namespace civrules::game
