#pragma once

#include <vector>

#include "game/game.hpp"
#include "game/scripts/reasons.hpp"

namespace civrules::game {

/// Records which of the player's cities are capitals, if the ruleset ranks them. That then holds
/// until the next call, whatever becomes of their buildings.
void rank_capitals(Game& game, PlayerId player);
/// Makes a city that has just got its owner no capital until that owner's next turn, if the ruleset
/// ranks capitals.
void clear_capital_rank(Game& game, CityId city);

/// Adds a building to the city, or a spaceship part to its owner's ship. A small wonder is removed
/// from the owner's other city that has it.
void add_building(Game& game, CityId city, BuildingId building);
/// Whether the building is a great wonder that another city has.
bool stands_elsewhere(const Game& game, CityId city, BuildingId building);
/// `destroyer` may be empty.
void lose_building(Game& game, CityId city, BuildingId building, BuildingLossReason reason,
                   UnitId destroyer = {});
void sell_building(Game& game, CityId city, BuildingId building, BuildingLossReason reason);
void sell_obsolete_buildings(Game& game, CityId city);
/// The city's buildings of genus Improvement, which leaves out wonders.
std::vector<BuildingId> improvements_of(const Game& game, CityId city);
/// Gives a player's first city its free buildings, such as the palace. A player who has had a city
/// before gets only those that the `savepalace` setting restores.
void give_initial_buildings(Game& game, CityId city);
/// The city's small wonders that its owner may rebuild elsewhere if it loses the city.
std::vector<BuildingId> wonders_to_rebuild(const Game& game, CityId city);
void lose_small_wonders(Game& game, CityId city);
/// Puts each of the wonders in a random city of the player's, for free.
void rebuild_small_wonders(Game& game, PlayerId player, const std::vector<BuildingId>& wonders);

}  // namespace civrules::game
