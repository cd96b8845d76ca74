#pragma once

#include "game/game.hpp"
#include "mechanics/unit/actions.hpp"

// Moving a unit, and the consequences. mechanics/unit/movement.hpp decides whether a move is legal.

namespace civrules::game {

/// Moves the unit one legal step, by the action that check_step() picks.
void take_step(Game& game, UnitId unit, TileId to);
/// The same, where check_step() has just given the attempt.
void take_step(Game& game, UnitId unit, TileId to, const ActionAttempt& step);
/// Moves the unit and its cargo to any tile for `cost` move fragments, and applies the
/// consequences: bases, vision, conquest, sentries, contact, boarding, auto-attack and huts. The
/// unit may be gone afterwards. It boards `transport`, if one is given.
void relocate(Game& game, UnitId unit, TileId to, int cost, const ArrivalRules& arrival = {},
              UnitId transport = {});
/// Moves the unit and its cargo to a tile for free. It handles vision, contact and boarding, but
/// not the other consequences that relocate() has.
void put_unit(Game& game, UnitId unit, TileId to);

// A *displaced* unit moves to a free tile nearby where it can survive. Without one, it is lost.

/// Displaces the units on the tile that can no longer be there.
void clear_stranded(Game& game, TileId tile);
/// The same for the tile of a city that is gone, where the ruleset may say how units get away.
void evacuate_ruins(Game& game, TileId tile);
/// Displaces the unit's non-allied cargo, and the unit itself if it shares a tile with a non-allied
/// unit or city. Call it after the unit's owner or the owner's alliances change.
void separate_from_strangers(Game& game, UnitId unit);
/// Displaces the units on the tile that are not allied with `holder`.
void expel_strangers(Game& game, TileId tile, PlayerId holder);

}  // namespace civrules::game
