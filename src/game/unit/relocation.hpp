#pragma once

#include "game/game.hpp"

// Moving a unit, with all that follows. movement.hpp says whether it may.

namespace civrules::game {

/// Takes a legal step: pays for it, and does all that follows.
void take_step(Game& game, UnitId unit, TileId to);
/// Puts the unit and its cargo on any tile for so many fragments, and does all that follows a
/// step: bases, sight, conquest, sentries, contact, boarding, auto-attack and huts. The unit may be
/// gone afterwards.
void relocate(Game& game, UnitId unit, TileId to, int cost);
/// Puts the unit and its cargo on a tile, with nothing but sight, contact and boarding.
void put_unit(Game& game, UnitId unit, TileId to);

// A *displaced* unit moves to a free tile nearby where it can survive. Without one, it is lost.

/// Displaces the units on the tile that can no longer be there.
void clear_stranded(Game& game, TileId tile);
/// Displaces a unit that has changed sides, or whose allies have, if it stands among strangers.
void separate_from_strangers(Game& game, UnitId unit);
/// Displaces the units on the tile that are not allied with `holder`.
void expel_strangers(Game& game, TileId tile, PlayerId holder);

}  // namespace civrules::game
