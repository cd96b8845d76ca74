#pragma once

// Transitional: lets callers that are not yet updated say `game::` for what is now in mechanics.

#include "mechanics/city/growth.hpp"
#include "mechanics/city/trade.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/map/city_site.hpp"
#include "mechanics/map/tile_changes.hpp"
#include "mechanics/player/government.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/upgrade.hpp"

namespace civrules::game {
using namespace civrules;
}  // namespace civrules::game
