#pragma once

#include "ai/realm.hpp"

namespace civrules::ai {

/// For a realm with a town. Nothing if no tech is worth having.
TechId best_goal(const Seat& seat, const Realm& realm);

/// After each discovery, aims at the tech whose whole path unlocks the most for its bulbs.
void direct_research(const Seat& seat, const Realm& realm);

}  // namespace civrules::ai
