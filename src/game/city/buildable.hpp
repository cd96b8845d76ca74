#pragma once

#include <vector>

#include "game/game.hpp"
#include "game/refusal.hpp"

// What a player or a city may build, and what it costs.

namespace civrules::game {

// An item is *open* to whoever meets its requirements. It can be built now if it is open and not
// obsolete.

Obstacle closed_to(const Game& game, PlayerId player, Item item);
Obstacle closed_to(const Game& game, CityId city, Item item);
Obstacle build_obstacle(const Game& game, CityId city, Item item);

bool can_build(const Game& game, PlayerId player, Item item);
inline bool can_build(const Game& game, CityId city, Item item) {
  return !build_obstacle(game, city, item);
}
/// Unit types, then buildings.
std::vector<Item> buildable(const Game& game, CityId city);

/// The last type along the chain of successors that is open to the player, or nothing.
UnitTypeId upgrade_of(const Game& game, PlayerId player, UnitTypeId type);
/// The item's latest successor that the city can build, or else the item.
Item modernised(const Game& game, CityId city, Item item);
/// Whether a Unique type's one unit exists already.
bool has_unique(const Game& game, PlayerId player, UnitTypeId type);
/// Whether the city has the Unit_Slots to support one more.
bool has_slots_for(const Game& game, CityId city, UnitTypeId type);
bool turns_shields_to_gold(const Ruleset& rules, Item item);
std::vector<UnitTypeId> types_with(const Ruleset& rules, UnitRole role);
/// The context of the effects on what an item costs the city.
Context item_context(const Game& game, CityId city, Item item);

/// In shields: the ruleset's figure under the setting shieldbox, and with a city's own effects.
int base_cost(const Game& game, Item item);
int build_cost(const Game& game, CityId city, Item item);

}  // namespace civrules::game
