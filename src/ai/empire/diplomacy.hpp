#pragma once

#include "ai/acting_player.hpp"

namespace civrules::ai {

/// Answers proposals, offers peace, alliances and exchanges, and declares war.
void conduct_diplomacy(const ActingPlayer& player);

}  // namespace civrules::ai
