#pragma once

#include <vector>

#include "game/view.hpp"
#include "store/saved_seat_state.hpp"

namespace civrules::match {

/// What the player knows now of itself, and of each living nation that it has met.
std::vector<store::NationStanding> standings_in(const game::View& view);

}  // namespace civrules::match
