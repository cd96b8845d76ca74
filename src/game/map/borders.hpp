#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// Claims all the tiles that the city or base on `source` can claim.
void claim_borders(Game& game, TileId source);
/// Releases the tiles that `source` claims beyond a squared radius; by default, all of them.
void release_borders(Game& game, TileId source, int keep_radius_sq = -1);
/// The squared radius within which the city or base on `source` claims tiles. Negative if nothing
/// there claims any.
int border_radius_sq(const Game& game, TileId source);
/// Whether the `borders` setting or an effect lets the player see all tiles within its borders.
bool should_see_territory(const Game& game, PlayerId player);
/// Lets every city and base claim tiles. Runs at the end of a turn.
void update_borders(Game& game);

/// Sets the owner of the tile's bases. An empty `owner` leaves them unowned.
void set_extras_owner(Game& game, TileId tile, PlayerId owner);
/// Updates the vision and border claims of the tile's bases, after its extras or their owner
/// change.
void refresh_bases(Game& game, TileId tile);
/// Lets a unit that has just arrived take over the unowned or enemy bases on its tile, if one of
/// them claims borders and is native to the unit.
void capture_bases(Game& game, UnitId unit);

}  // namespace civrules::game
