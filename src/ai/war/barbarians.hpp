#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Plays the turn of a barbarian or animal player. Barbarians head for the nearest city and attack
/// at poor odds. Animals roam.
void play_barbarians(const ActingPlayer& player);

}  // namespace civrules::ai
