#include "mechanics/map/city_site.hpp"

namespace civrules {

std::optional<Obstacle> site_obstacle(const FogObserver& observer, TileId tile) {
  const GameFacts& game = observer.game();
  if (!game.allows_new_cities()) {
    return obstacle::no_new_cities;
  }
  if (game.rules().terrains[observer.ground(tile)->terrain].flags.contains(
          TerrainFlag::no_cities)) {
    return obstacle::terrain_allows_no_city;
  }
  for (const TileId near : game.grid().within(tile, game.settings()[Setting::citymindist] - 1)) {
    if (observer.city(near)) {
      return obstacle::city_too_near;
    }
  }
  return {};
}

}  // namespace civrules
