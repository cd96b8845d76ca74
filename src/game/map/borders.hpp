#pragma once

#include "game/game.hpp"

namespace civrules::game {

/// The city or base on the tile takes what it can.
void claim_borders(Game& game, TileId source);
/// Gives up the source's tiles beyond a squared radius; all of them by default.
void release_borders(Game& game, TileId source, int keep_radius_sq = -1);
/// Negative if the tile is no source.
int border_radius_sq(const Game& game, TileId source);
/// By the setting borders, or by an effect.
bool should_see_territory(const Game& game, PlayerId player);
/// At the end of a turn.
void update_borders(Game& game);

/// Makes the tile's bases the player's, or with nothing nobody's.
void set_extras_owner(Game& game, TileId tile, PlayerId owner);
/// Brings what the tile's bases see and claim up to date with its extras.
void refresh_bases(Game& game, TileId tile);
/// For a unit that has just arrived.
void capture_bases(Game& game, UnitId unit);

}  // namespace civrules::game
