#pragma once

#include <string>
#include <string_view>

#include "game/game.hpp"

namespace civrules::game {

/// Tells scripts that the city cannot build the item.
void signal_cannot_build(Game& game, CityId city, BuildItem item, std::string_view reason);
/// The reason for passing over an entry of the city's worklist, such as "need_tech" or
/// "have_building": the first requirement that it fails. Empty if it fails none.
std::string postponement_reason(const Game& game, CityId city, BuildItem item);

}  // namespace civrules::game
