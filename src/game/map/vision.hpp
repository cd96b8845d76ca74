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

/// The tile as the player sees or remembers it. Its ground is nothing if it is unknown.
inline KnownTile known_tile(const Game& game, PlayerId player, TileId tile) {
  return game.data(player).map.known_tile(game.world, tile);
}
/// Null for an unknown tile.
inline const Ground* known_ground(const Game& game, PlayerId player, TileId tile) {
  return game.data(player).map.known_ground(game.world, tile);
}
inline PlayerId known_owner(const Game& game, PlayerId player, TileId tile) {
  return known_tile(game, player, tile).owner;
}
inline CityId known_city_id(const Game& game, PlayerId player, TileId tile) {
  return known_tile(game, player, tile).city;
}
/// The city of that name among those that the player knows of, or nothing.
CityId find_known_city(const Game& game, PlayerId player, std::string_view name);
KnownCity outside_view(const Game& game, CityId city);

inline bool sees(const Game& game, PlayerId player, UnitId unit) {
  return Observer(game, player).sees(unit);
}

/// Makes the tile known as it is now, to the player and to those who share its vision.
void reveal(Game& game, PlayerId player, TileId tile);
void reveal_map(Game& game, PlayerId player);
void reveal_around(Game& game, PlayerId player, TileId centre, int radius_sq);
/// Tells those who see the tile that a city has come or gone.
void publish_city(Game& game, TileId tile);
/// Passes on what `from` knows of a tile that `to` does not know, or of a city that is new to it.
void share_tile(Game& game, PlayerId from, PlayerId to, TileId tile);

/// Replaces what a source shows. With `explores` it makes unknown tiles known.
void change_sight(Game& game, VisionSource& sight, const VisionSource& next, bool explores);
void refresh_sight(Game& game, UnitId unit);
void refresh_sight(Game& game, CityId city);
/// For a tile whose owner has just changed from `before` to `after`; either may be nothing.
void shift_territory_sight(Game& game, TileId tile, PlayerId before, PlayerId after);
void set_shared_vision(Game& game, PlayerId from, PlayerId to, bool shared);
void set_territory_sight(Game& game, PlayerId player, bool sees_territory);
/// Derives the audiences and counts every tile's watchers anew. It changes no field.
void recount_watchers(Game& game);

}  // namespace civrules::game
