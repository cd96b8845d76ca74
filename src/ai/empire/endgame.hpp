#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Launches the spaceship once it is fast enough, or as soon as it can fly if a rival is about to
/// win.
void review_spaceship(const ActingPlayer& player);
/// Surrenders if the player has lost every city, and has neither a founder nor an army left.
void concede_if_beaten(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
