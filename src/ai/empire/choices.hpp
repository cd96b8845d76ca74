#pragma once

#include "ai/acting_player.hpp"

namespace civrules::ai {

/// Answers the choices that events have put to the player: by the author's weights if there are
/// any, and otherwise with the option that is worth most.
void answer_choices(const ActingPlayer& player);

}  // namespace civrules::ai
