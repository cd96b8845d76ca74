#include "mechanics/city/tile_output.hpp"

#include <algorithm>

#include "mechanics/caps.hpp"

namespace civrules {
namespace {

bool was_celebrating(const GameFacts& game, CityId city) {
  return game.was_happy(city) && game.city(city).size >= game.rules().city.celebrate_size_limit;
}

}  // namespace

OutputAmounts natural_output(const GameFacts& game, const TerrainWithExtras& ground,
                             OutputAmounts improvement) {
  const Ruleset& rules = game.rules();
  const Terrain& terrain = rules.terrains[ground.terrain];
  OutputAmounts total = terrain.output;
  total += improvement;
  const ExtraSet yielding = ground.extras & game.tables().yielding_extras;
  if (yielding.empty()) {
    return total;
  }
  OutputAmounts increment;
  OutputAmounts bonus_pct;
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
  for (const OutputType output : all_outputs) {
    total[output] += percent_of(game, increment[output], terrain.road_output_pct[output]);
    total[output] += percent_of(game, total[output], bonus_pct[output]);
  }
  return total;
}

TileOutputCalculator::TileOutputCalculator(const FogObserver& observer, CityId city)
    : observer_(observer),
      player_(observer.game().city(city).owner),
      city_(city),
      celebrating_(was_celebrating(observer.game(), city)) {}

OutputAmounts TileOutputCalculator::operator()(TileId tile) const {
  const GameFacts& game = observer_.game();
  const TerrainWithExtras& ground = *observer_.ground(tile);
  const Terrain& terrain = game.rules().terrains[ground.terrain];
  Context context{.player = player_, .city = city_, .tile = tile};

  OutputAmounts improvement;
  if (terrain.mining_shields != 0) {
    improvement[OutputType::shield] =
        percent_of(game, terrain.mining_shields, observer_.effect(EffectType::mining_pct, context));
  }
  if (terrain.irrigation_food != 0) {
    improvement[OutputType::food] = percent_of(
        game, terrain.irrigation_food, observer_.effect(EffectType::irrigation_pct, context));
  }
  OutputAmounts total = natural_output(game, ground, improvement);

  const bool is_centre = city_ && game.tile(tile).city == city_;
  for (const OutputType output : game.tables().tile_outputs) {
    context.output = output;
    total[output] = with_effects(total[output], context);
    if (is_centre) {
      total[output] = std::max(total[output], game.rules().city.min_centre_output[output]);
    }
  }
  return total;
}

int TileOutputCalculator::with_effects(int amount, const Context& context) const {
  const auto effect = [&](EffectType type) { return observer_.effect(type, context); };
  amount += effect(EffectType::output_add_tile);
  if (amount == 0) {
    return 0;
  }
  if (amount > 0) {
    const CityRules& rules = observer_.game().rules().city;
    if (amount >= rules.output_granularity) {
      amount += celebrating_ ? effect(EffectType::output_inc_tile_celebrate) : 0;
      amount += effect(EffectType::output_inc_tile);
    }
    amount += percent_of(observer_.game(), amount, effect(EffectType::output_per_tile));
    if (amount > 1 && !(celebrating_ && rules.celebration_spares_tile_penalty)) {
      const int limit = effect(EffectType::output_penalty_tile);
      amount -= limit > 0 && limit < amount ? std::min(amount, rules.output_granularity) : 0;
    }
  }
  amount -= percent_of(observer_.game(), amount, effect(EffectType::output_tile_punish_pct));
  return as_yield(observer_.game(), amount,
                  {EffectType::output_add_tile, EffectType::output_inc_tile,
                   EffectType::output_inc_tile_celebrate, EffectType::output_per_tile},
                  context);
}

}  // namespace civrules
