#pragma once

#include <string>

#include "mechanics/unit/actions.hpp"

namespace civrules::game {

/// The obstacle in words, with the price or the actor's own requirement that is in the way.
std::string explain(const Observer& observer, UnitId actor, const ActionCheck& refused);

}  // namespace civrules::game
