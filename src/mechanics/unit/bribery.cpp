#include "mechanics/unit/bribery.hpp"

#include <algorithm>
#include <cmath>

#include "engine/derived_facts.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/unit/veteran_level.hpp"

namespace civrules {
namespace {

/// The distance to the nearest of the player's capitals.
int distance_from_capital(const GameFacts& game, PlayerId player, TileId tile) {
  const CityId capital = nearest_capital(game.world, player, tile);
  return capital ? std::min(furthest_from_capital,
                            game.grid().grid_distance(game.city(capital).tile, tile))
                 : furthest_from_capital;
}

double worth_of_contents(const GameFacts& game, CityId id) {
  const CovertRules& rules = game.rules().covert;
  const auto cost = [&](BuildItem item) {
    return game.rules().action_rules.incites_at_local_costs ? build_cost(game, id, item)
                                                            : base_cost(game, item);
  };
  double worth = 0;
  for (const UnitId unit : game.tile(game.city(id).tile).units) {
    worth += static_cast<double>(rules.incite_unit_factor) * cost(game.unit(unit).type);
  }
  for (const BuildingId building : game.city(id).buildings) {
    worth += static_cast<double>(rules.incite_building_factor) * cost(building);
  }
  return worth;
}

}  // namespace

int bribe_price(const GameFacts& game, PlayerId briber, UnitId target) {
  const Unit& unit = game.unit(target);
  const UnitType& type = game.world.type_of(target);
  const VeteranLevel& level = veteran_level(game, target);
  const int share = (game.player(unit.owner).gold + game.rules().covert.base_bribe_cost) /
                    (distance_from_capital(game, unit.owner, unit.tile) + 2);
  std::int64_t price = as_amount(game, share * (base_cost(game, unit.type) / 10.0));
  Context context = game.world.context(target);
  context.other_player = briber;
  context.city = unit.home;
  price += price * game.effect(EffectType::unit_bribe_cost_pct, context) / 100;
  price = price * level.power_pct / 100;
  price += price * level.move_bonus /
           (std::int64_t{std::max(type.move_rate, 1)} * game.rules().movement.fragments);
  const float health = static_cast<float>(unit.hit_points) / static_cast<float>(type.hit_points);
  return as_amount(game, static_cast<double>(price) / 2 * (1.0 + health));
}

int incite_price(const GameFacts& game, PlayerId inciter, CityId target) {
  const City& city = game.city(target);
  const CovertRules& rules = game.rules().covert;
  const CityFigures figures = city_figures(game, target);
  const bool by_nationality = game.rules().citizens.nationality;
  double price =
      worth_of_contents(game, target) + game.player(city.owner).gold + rules.base_incite_cost;
  price *= (figures.mood.in_disorder() ? 1 : 2) * (figures.celebrating ? 2 : 1);
  if (!by_nationality && city.owner != city.founder) {
    price = inciter == city.founder ? price / 2 : price * 2 / 3;
  }
  const CitizenMoods& mood = figures.mood;
  price = price * std::max(1, city.size + mood.happy - mood.unhappy - 3 * mood.angry) *
          rules.incite_total_factor / (distance_from_capital(game, city.owner, city.tile) + 3);
  if (by_nationality) {
    const int loyal = city.citizens_of(city.owner);
    const int friendly = city.citizens_of(inciter);
    price = std::trunc(price / city.size) *
            (loyal + 0.7 * (city.size - loyal - friendly) + 0.5 * friendly);
  }
  price += price * game.effect(EffectType::incite_cost_pct, target) / 100;
  return as_amount(game, price / 100);
}

}  // namespace civrules
