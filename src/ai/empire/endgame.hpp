#pragma once

#include "ai/acting_player.hpp"

namespace civrules::ai {

/// Launches the spaceship once it is fast enough, or as soon as it can fly if a rival is about to
/// win.
void review_spaceship(const ActingPlayer& player);
/// Surrenders if the player has lost every city, and has no founder left.
void concede_if_beaten(const ActingPlayer& player);

}  // namespace civrules::ai
