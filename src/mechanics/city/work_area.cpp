#include "mechanics/city/work_area.hpp"

#include <algorithm>

#include "mechanics/player/relations.hpp"

namespace civrules {
namespace {

/// On a map with a side no longer than this, a city's radius can wrap around and overlap itself.
constexpr int small_map_side = 24;

/// Whether a unit there keeps the player's citizens off the tile.
bool is_blockaded(const FogObserver& observer, PlayerId player, TileId tile) {
  const GameFacts& game = observer.game();
  const auto is_enemy = [&](UnitId unit) { return at_war(game, player, game.unit(unit).owner); };
  return std::ranges::any_of(game.world.units_by_owner(tile), is_enemy) &&
         observer.any_unit(tile, [&](UnitId unit) {
           return is_enemy(unit) && !game.world.type_of(unit).flags.contains(UnitFlag::non_mil) &&
                  !game.world.class_of(unit).flags.contains(UnitClassFlag::doesnt_occupy_tile);
         });
}

}  // namespace

bool can_work_within_radius(const FogObserver& observer, CityId city, TileId tile) {
  const GameFacts& game = observer.game();
  const PlayerId owner = game.city(city).owner;
  const Tile& land = game.tile(tile);
  const bool is_taken = land.worked_by && land.worked_by != city &&
                        (observer.sees_inside(land.worked_by) || land.city);
  const bool is_open =
      !land.owner || land.owner == owner || game.world.stance(land.owner, owner).gives_tiles;
  return !is_taken && is_open && FogObserver(game, owner).sees(tile) &&
         !is_blockaded(observer, owner, tile) &&
         observer.effect(EffectType::tile_workable, {.player = owner, .city = city, .tile = tile},
                         FogAssumption::best) > 0;
}

bool can_work(const FogObserver& observer, CityId city, TileId tile) {
  const GameFacts& game = observer.game();
  return game.grid().squared_distance(game.city(city).tile, tile) <= game.city(city).radius_sq &&
         can_work_within_radius(observer, city, tile);
}

bool is_near_any_city(const GameFacts& game, TileId tile, bool with_centre) {
  return std::ranges::any_of(
      game.grid().within_squared(tile, max_city_radius_sq),
      [&](TileId near) { return game.tile(near).city && (with_centre || near != tile); });
}

std::vector<TileId> distinct_tiles_within(const MapGrid& grid, TileId centre, int radius_sq) {
  std::vector<TileId> tiles;
  tiles.reserve(static_cast<std::size_t>(grid.area_of(radius_sq)));
  const bool may_repeat =
      radius_sq > max_city_radius_sq || std::min(grid.width(), grid.height()) <= small_map_side;
  for (const TileId tile : grid.within_squared(centre, radius_sq)) {
    if (!may_repeat || std::ranges::find(tiles, tile) == tiles.end()) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

std::vector<TileId> city_tiles(const GameFacts& game, CityId city) {
  return distinct_tiles_within(game.grid(), game.city(city).tile, game.city(city).radius_sq);
}

std::vector<TileId> worked_tiles(const GameFacts& game, CityId city) {
  std::vector<TileId> tiles = city_tiles(game, city);
  std::erase_if(tiles, [&](TileId tile) {
    return game.tile(tile).worked_by != city || tile == game.city(city).tile;
  });
  return tiles;
}

bool may_employ(const GameFacts& game, CityId city, SpecialistId specialist) {
  return specialist == game.tables().default_specialist ||
         may_hold(game.world, game.rules().specialists[specialist].reqs,
                  {.player = game.city(city).owner, .city = city});
}

int radius_by_rules(const GameFacts& game, CityId city) {
  const int radius_sq =
      std::clamp(game.rules().city.radius_sq + game.effect(EffectType::city_radius_sq, city), 1,
                 max_city_radius_sq);
  const int present = game.city(city).radius_sq;
  return game.grid().area_of(radius_sq) == game.grid().area_of(present) ? present : radius_sq;
}

}  // namespace civrules
