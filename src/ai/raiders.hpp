#pragma once

#include "ai/realm.hpp"

namespace civrules::ai {

/// The turn of barbarians, who make for the nearest city and risk much, or of animals, who roam.
void play_raiders(const Seat& seat);

}  // namespace civrules::ai
