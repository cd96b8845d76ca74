#pragma once

#include "ai/realm.hpp"

namespace civrules::ai {

/// After each discovery, aims at the tech whose whole path unlocks the most for its bulbs.
void direct_research(const Seat& seat, const Realm& realm);

}  // namespace civrules::ai
