#pragma once

#include "ai/assessment/city_sites.hpp"

namespace civrules::ai {

/// Sends each founder to the best site within reach and founds a city there. One that finds none
/// waits in a port for a ferry, or else works the land or joins a city.
void direct_founders(const ActingPlayer& player, const EmpireSurvey& empire,
                     CitySiteEvaluator& sites);

/// The best city site for the founder, allowing for the walk. No tile if none is within reach.
TileId best_site(const ActingPlayer& player, CitySiteEvaluator& sites, UnitId founder);

/// What a site is worth to a founder who needs so many turns to get there.
double discounted_site_worth(double site_worth, int turns);

}  // namespace civrules::ai
