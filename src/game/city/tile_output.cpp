#include "game/city/tile_output.hpp"

#include <algorithm>

#include "game/map/vision.hpp"
#include "game/player/diplomacy.hpp"

namespace civrules::game {
namespace {

/// On a map with a side no longer than this, a city's radius can reach round and meet itself.
constexpr int small_map_side = 24;

bool is_festive(const Game& game, CityId city) {
  return game.data(city).was_happy &&
         game.city(city).size >= game.rules().city.celebrate_size_limit;
}

/// Whether a unit there keeps the player's citizens off the tile.
bool is_occupied(const Observer& observer, PlayerId player, TileId tile) {
  const Game& game = observer.game();
  const auto is_enemy = [&](UnitId unit) { return at_war(game, player, game.unit(unit).owner); };
  return std::ranges::any_of(game.world.units_by_owner(tile), is_enemy) &&
         observer.any_unit(tile, [&](UnitId unit) {
           return is_enemy(unit) && !game.world.type_of(unit).flags.contains(UnitFlag::non_mil) &&
                  !game.world.class_of(unit).flags.contains(UnitClassFlag::doesnt_occupy_tile);
         });
}

}  // namespace

Outputs natural_output(const Game& game, const Ground& ground, Outputs improvement) {
  const Ruleset& rules = game.rules();
  const Terrain& terrain = rules.terrains[ground.terrain];
  Outputs total = terrain.output;
  total += improvement;
  const ExtraSet yielding = ground.extras & game.tables().yielding_extras;
  if (yielding.empty()) {
    return total;
  }
  Outputs increment;
  Outputs bonus_pct;
  for (const ExtraId id : yielding) {
    const Extra& extra = rules.extras[id];
    if (extra.resource) {
      total += extra.resource->output;
    }
    if (extra.road) {
      total += extra.road->output_constant;
      increment += extra.road->output_increment;
      bonus_pct += extra.road->output_bonus_pct;
    }
  }
  for (const Output output : all_outputs) {
    total[output] += percent_of(game, increment[output], terrain.road_output_pct[output]);
    total[output] += percent_of(game, total[output], bonus_pct[output]);
  }
  return total;
}

TileValuer::TileValuer(const Observer& observer, CityId city)
    : observer_(observer),
      player_(observer.game().city(city).owner),
      city_(city),
      festive_(is_festive(observer.game(), city)) {}

Outputs TileValuer::operator()(TileId tile) const {
  const Game& game = observer_.game();
  const Ground& ground = *observer_.ground(tile);
  const Terrain& terrain = game.rules().terrains[ground.terrain];
  Context context{.player = player_, .city = city_, .tile = tile};

  Outputs improvement;
  if (terrain.mining_shields != 0) {
    improvement[Output::shield] =
        percent_of(game, terrain.mining_shields, observer_.effect(EffectType::mining_pct, context));
  }
  if (terrain.irrigation_food != 0) {
    improvement[Output::food] = percent_of(game, terrain.irrigation_food,
                                           observer_.effect(EffectType::irrigation_pct, context));
  }
  Outputs total = natural_output(game, ground, improvement);

  const bool is_centre = city_ && game.tile(tile).city == city_;
  for (const Output output : game.tables().tile_outputs) {
    context.output = output;
    total[output] = with_effects(total[output], context);
    if (is_centre) {
      total[output] = std::max(total[output], game.rules().city.min_centre_output[output]);
    }
  }
  return total;
}

int TileValuer::with_effects(int amount, const Context& context) const {
  const auto effect = [&](EffectType type) { return observer_.effect(type, context); };
  amount += effect(EffectType::output_add_tile);
  if (amount == 0) {
    return 0;
  }
  if (amount > 0) {
    amount += festive_ ? effect(EffectType::output_inc_tile_celebrate) : 0;
    amount += effect(EffectType::output_inc_tile);
    amount += percent_of(observer_.game(), amount, effect(EffectType::output_per_tile));
    if (!festive_ && amount > 1) {
      const int limit = effect(EffectType::output_penalty_tile);
      amount -= limit > 0 && limit < amount ? 1 : 0;
    }
  }
  amount -= percent_of(observer_.game(), amount, effect(EffectType::output_tile_punish_pct));
  return as_yield(observer_.game(), amount,
                  {EffectType::output_add_tile, EffectType::output_inc_tile,
                   EffectType::output_inc_tile_celebrate, EffectType::output_per_tile},
                  context);
}

bool can_work_within_radius(const Observer& observer, CityId city, TileId tile) {
  const Game& game = observer.game();
  const PlayerId owner = game.city(city).owner;
  const Tile& land = game.tile(tile);
  const bool is_taken = land.worked_by && land.worked_by != city &&
                        (observer.sees_inside(land.worked_by) || land.city);
  return !is_taken && (!land.owner || land.owner == owner) && sees(game, owner, tile) &&
         !is_occupied(observer, owner, tile) &&
         observer.effect(EffectType::tile_workable, {.player = owner, .city = city, .tile = tile},
                         Assume::best) > 0;
}

bool can_work(const Observer& observer, CityId city, TileId tile) {
  const Game& game = observer.game();
  return game.grid().squared_distance(game.city(city).tile, tile) <= game.city(city).radius_sq &&
         can_work_within_radius(observer, city, tile);
}

std::vector<TileId> city_tiles(const Game& game, CityId city) {
  const Grid& grid = game.grid();
  const City& place = game.city(city);
  std::vector<TileId> tiles;
  tiles.reserve(static_cast<std::size_t>(grid.area_of(place.radius_sq)));
  const bool may_repeat = std::min(grid.width(), grid.height()) <= small_map_side;
  for (const TileId tile : grid.within_squared(place.tile, place.radius_sq)) {
    if (!may_repeat || std::ranges::find(tiles, tile) == tiles.end()) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

}  // namespace civrules::game
