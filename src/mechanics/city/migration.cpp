#include "mechanics/city/migration.hpp"

#include <algorithm>
#include <cmath>

#include "engine/derived_facts.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/city/tile_output.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/portable_math.hpp"

namespace civrules {
namespace {

/// A factor that rises from 1 toward 1.2, and is most of the way there once `amount` is `scale`.
double diminishing_bonus(double amount, double scale) {
  return 1 + (1 - portable_exp(-std::max(amount, 0.0) / scale)) / 5;
}

}  // namespace

double migration_score(const GameFacts& game, CityId city) {
  constexpr double landmark_bonus = 1.25;
  const CityFigures figures = city_figures(game, city);
  double invested = 0;
  bool has_wonder = false;
  for (const BuildingId building : game.city(city).buildings) {
    invested += build_cost(game, city, building);
    has_wonder = has_wonder || game.rules().buildings[building].is_wonder();
  }
  const CitizenMoods& mood = figures.mood;
  double score = game.city(city).size + mood.happy - 0.25 * mood.unhappy - 0.5 * mood.angry;
  score *= diminishing_bonus(invested, 1000);
  for (const OutputType output : {OutputType::trade, OutputType::luxury, OutputType::science}) {
    score *= diminishing_bonus(figures.surplus[output], 100);
  }
  const std::int64_t from_culture =
      std::int64_t{culture_of(game.world, city)} * game.rules().culture.migration_pml / 1000;
  score += static_cast<double>(from_culture);
  score *= 1 + std::clamp(figures.surplus[OutputType::food], -10, 20) / 10.0;
  score *= 100 - plague_risk(game, city, figures.pollution) / 25.0;
  score *= has_wonder ? landmark_bonus : 1;
  score *= capital_rank(game.world, city) > 0 ? landmark_bonus : 1;
  return score * (1 + game.effect(EffectType::migration_pct, city) / 100.0);
}

int migration_range(const GameFacts& game, CityId city) {
  return static_cast<int>(std::sqrt(game.city(city).radius_sq)) +
         game.settings()[Setting::mgr_distance];
}

bool can_feed_migrant(const GameFacts& game, CityId city) {
  const int missing =
      game.rules().city.food_cost - city_figures(game, city).surplus[OutputType::food];
  const TileOutputCalculator output(game, city);
  return missing <= 0 || std::ranges::any_of(city_tiles(game, city), [&](TileId tile) {
           return game.tile(tile).worked_by != city && can_work_within_radius(game, city, tile) &&
                  output(tile)[OutputType::food] >= missing;
         });
}

}  // namespace civrules
