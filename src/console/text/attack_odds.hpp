#pragma once

#include <string>

#include "game/view.hpp"

namespace civrules::console {

/// The odds of attacking the tile from next to it, such as "72% against Warriors". Empty if the
/// unit could enter without a fight, or cannot attack.
std::string odds_text(const game::View& view, UnitId unit, TileId tile);

}  // namespace civrules::console
