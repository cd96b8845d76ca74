#pragma once

#include <span>

#include "ai/realm.hpp"

namespace civrules::ai {

/// The foe's city that is best to attack from a tile: near, large and on the same land. Nothing if
/// none is within reach.
TileId target_from(const Seat& seat, TileId from);

/// Leads the soldiers on one land who have no other duty. They gather in the town nearest to the
/// target, and march or take ship once they should be enough to take it. False if there is no
/// target.
bool lead_army(const Seat& seat, const Realm& realm, std::span<const UnitId> army);

}  // namespace civrules::ai
