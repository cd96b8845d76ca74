#pragma once

#include "ai/realm.hpp"

// The units that neither found nor fight. The game's own standing orders do the work of workers and
// scouts, for computer players as for people.

namespace civrules::ai {

void direct_workers(const Seat& seat, const Realm& realm);
/// A scout with nothing left to explore stays as a lookout, unless it costs upkeep.
void direct_scouts(const Seat& seat, const Realm& realm);
/// Keeps them in a town.
void shelter_leaders(const Seat& seat, const Realm& realm);
/// Sends each to the nearest foreign city where it can do some good, and does it.
void direct_agents(const Seat& seat, const Realm& realm);

}  // namespace civrules::ai
