#pragma once

#include "ai/sites.hpp"

namespace civrules::ai {

/// Sends each founder to the best site within reach and founds a city there. One that finds none
/// waits in a port for a ferry, or else works the land or joins a town.
void direct_founders(const Seat& seat, const Realm& realm, Sites& sites);

/// Nothing if none is within reach.
TileId best_site(const Seat& seat, Sites& sites, UnitId founder);

/// What a site is worth to a founder who needs so many turns to get there.
double discounted(double site_worth, int turns);

}  // namespace civrules::ai
