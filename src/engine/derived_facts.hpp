#pragma once

#include "engine/context.hpp"

// Facts about players and cities that requirements read, and that are computed rather than stored.

namespace civrules {

class World;

/// Tests a DiplRel relation. No relation holds between a player and itself.
bool relation_holds(const World& world, DiplomaticRelation relation, PlayerId from, PlayerId to);
/// Whether `from` has an embassy with `to`, established or granted by Have_Embassies.
bool has_embassy(const World& world, PlayerId from, PlayerId to);

int culture_of(const World& world, CityId city);
int culture_of(const World& world, PlayerId player);
/// Whether the city would raise partisans for the player.
bool is_loyal(const World& world, CityId city, PlayerId player);
/// Positive for a capital.
int capital_rank(const World& world, CityId city);
/// The player's primary capital, or nothing: see `CityRules::ranks_capitals`.
CityId capital_of(const World& world, PlayerId player);
/// The capital whose distance from the tile sets the price of a bribe or a revolt there, or
/// nothing. It is the nearest where the ruleset ranks capitals, and otherwise the primary one.
CityId nearest_capital(const World& world, PlayerId player, TileId tile);

}  // namespace civrules
