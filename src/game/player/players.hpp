#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// Adds a player who owns nothing and has met nobody. `id` is as for World::add_player().
PlayerId add_player(Game& game, const PlayerIdentity& identity, std::string name, PlayerId id = {});
/// The playable nations that nobody has.
std::vector<NationId> free_nations(const Game& game);
/// A default player name: the nation's plural, with a number after it if that name is taken.
std::string name_for(const Game& game, NationId nation);
std::vector<PlayerId> living_players(const Game& game);

/// Adds to the player's treasury. It may go below 0, as it does while cities are updated.
void add_gold(Game& game, PlayerId player, int amount);

/// Eliminates the players who have no cities or units left, or are marked `pending_elimination`.
void eliminate_players(Game& game);

}  // namespace civrules::game
