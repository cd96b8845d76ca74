#pragma once

#include "mechanics/unit/actions.hpp"
#include "messages/statement.hpp"

namespace civrules::game {

/// Describes why an action was refused, naming the price or the actor's unmet requirement if that
/// is the cause.
Statement explain(const FogObserver& observer, UnitId actor, const ActionCheck& refused);

}  // namespace civrules::game
