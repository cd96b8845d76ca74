#pragma once

#include "mechanics/game_facts.hpp"

// Which governments a player may adopt, and what they do to its tax rates.

namespace civrules {

bool can_adopt(const GameFacts& game, PlayerId player, GovernmentId government);
bool in_anarchy(const GameFacts& game, PlayerId player);
/// The highest that any one of the player's three rates may be, in percent.
int max_rate(const GameFacts& game, PlayerId player);
/// The rates that the player's cities use: its own, unless anarchy or the ruleset fixes them.
TaxRates rates_in_force(const GameFacts& game, PlayerId player);

}  // namespace civrules
