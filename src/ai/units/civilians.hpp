#pragma once

#include "ai/assessment/empire_survey.hpp"

// Orders for workers, scouts and leaders. Workers and scouts are run by the game's standing orders,
// which human players can give too.

namespace civrules::ai {

/// Sends a civilian that a foe could soon reach to a guarded city, or keeps it in one. True if the
/// unit should get no other order.
bool takes_shelter(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit);
/// Automates idle workers, and disbands surplus ones that cost upkeep and find nothing to do.
void direct_workers(const ActingPlayer& player, const EmpireSurvey& empire);
/// A scout with nothing left to explore stays as a lookout, unless it costs upkeep.
void direct_scouts(const ActingPlayer& player, const EmpireSurvey& empire);
/// Keeps the leaders in a city.
void shelter_leaders(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
