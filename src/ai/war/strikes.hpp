#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ai/assessment/empire_survey.hpp"

// Attacks on what a unit can reach this turn.

namespace civrules::ai {

/// How far away, in steps, anything that the unit could attack this turn must be.
int striking_range(const ActingPlayer& player, UnitId unit);
/// The steps that bring the unit beside the tile with moves left to attack it, and an aircraft with
/// enough to get home afterwards. Nothing if there is no such way.
std::optional<std::vector<TileId>> way_to_strike(const ActingPlayer& player,
                                                 const EmpireSurvey& empire, UnitId unit,
                                                 TileId tile);
/// Moves the unit beside the tile by way_to_strike(). False unless it is then ready to attack.
bool close_in(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit, TileId tile);

/// How a unit picks its fights in the field.
struct FightingOrders {
  double least_chance = 0;
  bool holds_its_tile = false;
};
/// Attacks foes outside cities for as long as the likely gain in shields outweighs the likely loss.
void fight_in_the_field(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit,
                        FightingOrders orders);
/// For a soldier whose way is barred: attacks the foes beside it at a loss, if enough comrades
/// stand by to finish them.
void break_through(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit);

}  // namespace civrules::ai
