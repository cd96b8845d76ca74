#pragma once

#include <vector>

#include "mechanics/game_facts.hpp"
#include "messages/obstacles.hpp"

// What a player or a city may build.

namespace civrules {

// An item is *open* to whoever meets its requirements. It can be built now if it is open and not
// obsolete.

/// What keeps the item from being open to the player, or to the city.
std::optional<Obstacle> availability_obstacle(const GameFacts& game, PlayerId player,
                                              BuildItem item);
std::optional<Obstacle> availability_obstacle(const GameFacts& game, CityId city, BuildItem item);
/// What keeps the player, or the city, from building the item now.
std::optional<Obstacle> build_obstacle(const GameFacts& game, PlayerId player, BuildItem item);
std::optional<Obstacle> build_obstacle(const GameFacts& game, CityId city, BuildItem item);

inline bool can_build(const GameFacts& game, PlayerId player, BuildItem item) {
  return !build_obstacle(game, player, item);
}
inline bool can_build(const GameFacts& game, CityId city, BuildItem item) {
  return !build_obstacle(game, city, item);
}
/// All that the city can build now: unit types first, then buildings.
std::vector<BuildItem> buildable(const GameFacts& game, CityId city);

/// The last type along the chain of successors that is open to the player, or nothing.
UnitTypeId upgrade_of(const GameFacts& game, PlayerId player, UnitTypeId type);
/// The item's latest successor that the city can build, or else the item.
BuildItem modernised(const GameFacts& game, CityId city, BuildItem item);
/// Whether the type is Unique and the player has one already.
bool has_unique(const GameFacts& game, PlayerId player, UnitTypeId type);
/// Whether the city has the Unit_Slots to support one more unit of the type.
bool has_slots_for(const GameFacts& game, CityId city, UnitTypeId type);
/// Whether the item is like Coinage, and is never completed.
bool converts_shields(const Ruleset& rules, BuildItem item);
std::vector<UnitTypeId> types_with(const Ruleset& rules, UnitRole role);

}  // namespace civrules
