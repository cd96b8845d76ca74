#pragma once

#include "game/game.hpp"

// What each player sees, and what it remembers under the fog.

namespace civrules::game {

inline bool knows(const Game& game, PlayerId player, TileId tile) {
  return static_cast<bool>(game.data(player).map[tile].ground);
}
inline bool is_in_sight(const Game& game, const Glimpse& glimpse) {
  return glimpse.ground && (glimpse.watchers > 0 || !game.settings().is_on(Setting::fogofwar));
}
inline bool sees(const Game& game, PlayerId player, TileId tile) {
  return is_in_sight(game, game.data(player).map[tile]);
}

/// The tile as the player sees or remembers it. Its ground is nothing if it is unknown.
inline Glimpse known_tile(const Game& game, PlayerId player, TileId tile) {
  const Glimpse& glimpse = game.data(player).map[tile];
  if (!is_in_sight(game, glimpse)) {
    return glimpse;
  }
  const Tile& truth = game.tile(tile);
  return {truth.ground, truth.owner, truth.city, glimpse.watchers, glimpse.stealth_watchers};
}
/// Null for an unknown tile.
inline const Ground* known_ground(const Game& game, PlayerId player, TileId tile) {
  const GroundId ground = known_tile(game, player, tile).ground;
  return ground ? &game.world.facts().grounds[ground] : nullptr;
}
inline PlayerId known_owner(const Game& game, PlayerId player, TileId tile) {
  return known_tile(game, player, tile).owner;
}
inline CityId known_city_id(const Game& game, PlayerId player, TileId tile) {
  return known_tile(game, player, tile).city;
}
/// What the player noted of the city when it last passed out of sight. Null if nothing.
const KnownCity* remembered_city(const Game& game, PlayerId player, CityId city);
/// The city of that name among those that the player knows of, or nothing.
CityId find_known_city(const Game& game, PlayerId player, std::string_view name);
KnownCity outside_view(const Game& game, CityId city);

bool sees(const Game& game, PlayerId player, UnitId unit);
/// Whether the player sees a unit there that is not allied.
bool sees_stranger(const Game& game, PlayerId player, TileId tile);

/// Makes the tile known as it is now, to the player and to those who share its vision.
void reveal(Game& game, PlayerId player, TileId tile);
void reveal_map(Game& game, PlayerId player);
void reveal_around(Game& game, PlayerId player, TileId centre, int radius_sq);
/// Tells those who see the tile that a city has come or gone.
void publish_city(Game& game, TileId tile);
/// Passes on what `from` knows of a tile that `to` does not know, or of a city that is new to it.
void share_tile(Game& game, PlayerId from, PlayerId to, TileId tile);

/// Replaces what a source shows. With `explores` it makes unknown tiles known.
void change_sight(Game& game, Sight& sight, const Sight& next, bool explores);
void refresh_sight(Game& game, UnitId unit);
void refresh_sight(Game& game, CityId city);
/// For a tile whose owner has just changed from `before` to `after`; either may be nothing.
void shift_territory_sight(Game& game, TileId tile, PlayerId before, PlayerId after);
void set_shared_vision(Game& game, PlayerId from, PlayerId to, bool shared);
void set_territory_sight(Game& game, PlayerId player, bool sees_territory);
/// Derives the audiences and counts every tile's watchers anew. It changes no field.
void recount_watchers(Game& game);

}  // namespace civrules::game
