#pragma once

#include "ai/assessment/empire_survey.hpp"

namespace civrules::ai {

/// Sets the lowest tax that covers upkeep and the luxury that unrest calls for; the rest goes to
/// science. It acts only every few turns unless `urgent`. True if the luxury rate changed.
bool review_rates(const ActingPlayer& player, const EmpireSurvey& empire, bool urgent);
/// Buys defenders for cities in danger. Spare gold then buys production or upgrades a unit.
void spend_gold(const ActingPlayer& player, const EmpireSurvey& empire);
/// Sells a building whose events do more harm than it does good.
void sell_harmful_buildings(const ActingPlayer& player, const EmpireSurvey& empire);
/// What the player holds beyond its reserve.
int spare_gold(const ActingPlayer& player, const EmpireSurvey& empire);

}  // namespace civrules::ai
