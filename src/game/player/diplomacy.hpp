#pragma once

#include "game/game.hpp"
#include "messages/obstacles.hpp"

namespace civrules::game {

/// Sets the state with its clock. Former allies leave each other's tiles. Fires no event.
void set_relation(Game& game, PlayerId a, PlayerId b, DiplomaticState state);
void set_at_war_with_all(Game& game, PlayerId player);
void make_contact(Game& game, PlayerId a, PlayerId b);
/// With whoever has a unit or a city on or beside the tile.
void meet_neighbours(Game& game, PlayerId player, TileId tile);

std::optional<Obstacle> cancel_obstacle(const Game& game, PlayerId player, PlayerId other);
void cancel_treaty(Game& game, PlayerId player, PlayerId other);
/// Gives the grievances that the effect calls for after an action. `victim` may be nothing.
void give_grievances(Game& game, EffectType effect, PlayerId offender, PlayerId victim, TileId tile,
                     ActionId action);
/// The end of a turn: timers, and what follows when they run out.
void advance_diplomatic_timers(Game& game);

}  // namespace civrules::game
