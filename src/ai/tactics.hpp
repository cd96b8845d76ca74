#pragma once

#include <span>

#include "ai/realm.hpp"

// Fights that are within reach this turn.

namespace civrules::ai {

/// Attacks adjacent foes in the field for as long as the likely gain outweighs the likely loss and
/// the chance is at least `least_chance`.
void strike(const Seat& seat, const Realm& realm, UnitId unit, double least_chance);
/// Closes in on a foe nearby that it is likely to beat, and strikes if it still can. True if it
/// moved.
bool hunt(const Seat& seat, const Realm& realm, UnitId unit);

/// The force, in the measure of force_of(), that should take the city. Its defenders are hidden,
/// so they are taken to be as good as the player's own.
double force_to_take(const Seat& seat, UnitId attacker, TileId city);
double force_of(const Seat& seat, UnitId unit);
/// Storms the city with those of the units that stand beside it, if their force times `daring`
/// should take it.
void storm(const Seat& seat, std::span<const UnitId> units, TileId city, double daring);

}  // namespace civrules::ai
