#pragma once

#include "game/game.hpp"
#include "mechanics/fog/observer.hpp"

// What each player sees, and what it remembers under the fog.

namespace civrules::game {

inline bool knows(const Game& game, PlayerId player, TileId tile) {
  return static_cast<bool>(game.data(player).map[tile].ground);
}
inline bool sees(const Game& game, PlayerId player, TileId tile) {
  return game.data(player).map[tile].is_in_sight(game.settings());
}

/// The tile as the player sees or remembers it. Its `ground` is empty if the tile is unknown.
inline KnownTile known_tile(const Game& game, PlayerId player, TileId tile) {
  return game.data(player).map.known_tile(game.world, tile);
}
/// The tile's terrain and extras as the player sees or remembers them. Null for an unknown tile.
inline const TerrainWithExtras* known_ground(const Game& game, PlayerId player, TileId tile) {
  return game.data(player).map.known_ground(game.world, tile);
}
inline PlayerId known_owner(const Game& game, PlayerId player, TileId tile) {
  return known_tile(game, player, tile).owner;
}
inline CityId known_city_id(const Game& game, PlayerId player, TileId tile) {
  return known_tile(game, player, tile).city;
}
/// Looks up a name among the cities that the player knows of. Returns an empty id if none matches.
CityId find_known_city(const Game& game, PlayerId player, std::string_view name);
/// What any player who sees the city's tile can tell about the city.
KnownCity outside_view(const Game& game, CityId city);

inline bool sees(const Game& game, PlayerId player, UnitId unit) {
  return FogObserver(game, player).sees(unit);
}

/// Makes the tile known as it is now, to the player and to those who share its vision.
void reveal(Game& game, PlayerId player, TileId tile);
/// Makes a tile that the player does not see unknown to it again.
void forget_tile(Game& game, PlayerId player, TileId tile);
void reveal_map(Game& game, PlayerId player);
void reveal_around(Game& game, PlayerId player, TileId centre, int radius_sq);
/// Updates the map memory of each player who sees the tile, after its city appears, changes or
/// goes.
void publish_city(Game& game, TileId tile);
/// Copies what `from` knows of a tile to `to`, if `to` does not know the tile, `from` sees it now,
/// or `from` knows of a newer city there.
void share_tile(Game& game, PlayerId from, PlayerId to, TileId tile);

/// Replaces `sight` with `next`, and updates the tiles' watcher counts. Unknown tiles in the new
/// area become known only if `explores` is set.
void change_sight(Game& game, VisionSource& sight, const VisionSource& next, bool explores);
/// These recompute the vision of a unit or a city from its owner, position and effects.
void refresh_sight(Game& game, UnitId unit);
void refresh_sight(Game& game, CityId city);
/// Updates vision within borders after a tile's owner has changed. Either player may be empty.
void shift_territory_sight(Game& game, TileId tile, PlayerId before, PlayerId after);
void set_shared_vision(Game& game, PlayerId from, PlayerId to, bool shared);
/// Sets whether the player sees all tiles within its borders.
void set_territory_sight(Game& game, PlayerId player, bool sees_territory);
/// Recomputes `Game::vision_receivers` and every tile's watcher counts. No stored field changes.
void recount_watchers(Game& game);

}  // namespace civrules::game
