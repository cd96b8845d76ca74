#include "mechanics/map/city_site.hpp"

namespace civrules {

Obstacle site_obstacle(const Observer& observer, TileId tile) {
  const GameFacts& game = observer.game();
  if (!game.allows_new_cities()) {
    return "this scenario allows no new cities";
  }
  if (game.rules().terrains[observer.ground(tile)->terrain].flags.contains(
          TerrainFlag::no_cities)) {
    return "no city can stand on this terrain";
  }
  for (const TileId near : game.grid().within(tile, game.settings()[Setting::citymindist] - 1)) {
    if (observer.city(near)) {
      return "another city is too near";
    }
  }
  return {};
}

}  // namespace civrules
