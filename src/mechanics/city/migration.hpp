#pragma once

#include "mechanics/game_facts.hpp"

namespace civrules {

/// How attractive the city is to live in. Only the ratio of two cities' scores matters.
double migration_score(const GameFacts& game, CityId city);
/// From how many steps away the city draws migrants.
int migration_range(const GameFacts& game, CityId city);
/// Whether the city has food for one more citizen, who may work its best free tile.
bool can_feed_migrant(const GameFacts& game, CityId city);

}  // namespace civrules
