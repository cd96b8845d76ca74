#pragma once

#include "game/game.hpp"
#include "messages/obstacles.hpp"

namespace civrules::game {

/// Sets the diplomatic state between two players and restarts its timer. Former allies leave each
/// other's tiles. Fires no event of its own.
void set_relation(Game& game, PlayerId a, PlayerId b, DiplomaticState state);
void set_at_war_with_all(Game& game, PlayerId player);
/// Renews contact between two players. At their first meeting it also sets their relation and fires
/// First_Contact.
void make_contact(Game& game, PlayerId a, PlayerId b);
/// Makes contact with every player who has a unit or a city on or beside the tile.
void meet_neighbours(Game& game, PlayerId player, TileId tile);

/// Returns the reason why the player cannot cancel its treaty with `other`, if any.
std::optional<Obstacle> cancel_obstacle(const Game& game, PlayerId player, PlayerId other);
void cancel_treaty(Game& game, PlayerId player, PlayerId other);
/// Makes the victim remember a treaty that is about to be cancelled, unless the breaker has cause.
void note_broken_treaty(Game& game, PlayerId breaker, PlayerId victim);
/// Gives the victim, or every player, a cause for war against the offender, if the casus belli
/// `effect` calls for that after the action. `victim` may be empty.
void give_grievances(Game& game, EffectType effect, PlayerId offender, PlayerId victim, TileId tile,
                     ActionId action, UnitTypeId actor_type);
/// Counts down truces, contact and grievances, ends expired truces, and drops old proposals. Runs
/// at the end of a turn.
void advance_diplomatic_timers(Game& game);

}  // namespace civrules::game
