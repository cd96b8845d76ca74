#pragma once

#include <span>

#include "ai/assessment/empire_survey.hpp"

// Fights that are within reach this turn.

namespace civrules::ai {

/// Attacks adjacent foes in the field for as long as the likely gain outweighs the likely loss and
/// the chance is at least `least_chance`.
void attack_adjacent(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit,
                     double least_chance);
/// Moves toward a nearby enemy that the unit is likely to beat, and attacks if it has moves left.
/// True if it moved.
bool attack_nearby(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit);

/// The force, in the measure of force_of(), that should take the city. Its defenders are hidden,
/// so they are taken to be as good as the player's own.
double force_to_take(const ActingPlayer& player, UnitId attacker, TileId city);
/// The unit's attack strength, adjusted for its wounds and its veteran level.
double force_of(const ActingPlayer& player, UnitId unit);
/// Attacks the city with those of the units that stand beside it, if their force times
/// `force_factor` reaches force_to_take().
void assault_city(const ActingPlayer& player, std::span<const UnitId> units, TileId city,
                  double force_factor);

}  // namespace civrules::ai
