#pragma once

#include <string_view>

#include "game/game.hpp"

// The names of places, such as "Echo Falls".

namespace civrules::game {

/// Empty for a tile that has none.
std::string_view label_of(const Game& game, TileId tile);
/// Empty text removes the label. Long text is cut short.
void set_label(Game& game, TileId tile, std::string_view text);

}  // namespace civrules::game
