#pragma once

#include "engine/context.hpp"

// What follows from the facts about players and cities, and that requirements read.

namespace civrules {

class World;

/// Nothing holds between a player and itself.
bool relation_holds(const World& world, Relation relation, PlayerId from, PlayerId to);
/// Established, or granted by Have_Embassies.
bool has_embassy(const World& world, PlayerId from, PlayerId to);

int culture_of(const World& world, CityId city);
int culture_of(const World& world, PlayerId player);
/// Whether the city would raise partisans for the player.
bool is_loyal(const World& world, CityId city, PlayerId player);
/// The player's first city with Capital_City, or nothing.
CityId capital_of(const World& world, PlayerId player);

}  // namespace civrules
