#pragma once

#include "mechanics/unit/actions.hpp"
#include "messages/statement.hpp"

namespace civrules::game {

/// The obstacle as a phrase, with the price or the actor's own requirement that is in the way.
Statement explain(const Observer& observer, UnitId actor, const ActionCheck& refused);

}  // namespace civrules::game
