#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

namespace civrules::game {

/// A player with nothing, who has met nobody. `id` as for World::add_player().
PlayerId add_player(Game& game, const PlayerIdentity& identity, std::string name, PlayerId id = {});
/// The playable nations that nobody has.
std::vector<NationId> free_nations(const Game& game);
/// The nation's plural, with a number after it if another player has that name.
std::string name_for(const Game& game, NationId nation);
std::vector<PlayerId> living_players(const Game& game);

/// The treasury may go below 0, as it does during the cities' update.
void add_gold(Game& game, PlayerId player, int amount);

/// Puts out of the game those who have nothing left or are doomed.
void eliminate_players(Game& game);

}  // namespace civrules::game
