#include "mechanics/city/growth.hpp"

#include <algorithm>
#include <cmath>

#include "mechanics/caps.hpp"
#include "mechanics/portable_math.hpp"

namespace civrules {
namespace {

/// For so many turns after a plague, a city infects its trade partners.
constexpr int plague_memory_turns = 5;

}  // namespace

int granary_size(const GameFacts& game, int size) {
  if (size <= 0) {
    return 0;
  }
  const CityRules& rules = game.rules().city;
  const int listed = std::min(size, static_cast<int>(rules.granary_food.size()));
  const std::int64_t base = rules.granary_food[static_cast<std::size_t>(listed - 1)] +
                            std::int64_t{rules.granary_food_increment} * (size - listed);
  return as_stock(game, std::max<std::int64_t>(base * game.settings()[Setting::foodbox] / 100, 1));
}

bool may_reach_size(const GameFacts& game, CityId city, int size) {
  return size <= limits::city_size && (game.effect(EffectType::size_unlimit, city) > 0 ||
                                       size <= game.effect(EffectType::size_adj, city));
}

int plague_risk(const GameFacts& game, CityId city, int pollution) {
  const IllnessRules& rules = game.rules().illness;
  const int size = game.city(city).size;
  if (!rules.on || size <= rules.min_size) {
    return 0;
  }
  const double crowding =
      (1 - portable_exp((rules.min_size - size) / 10.0)) * 10 * rules.base_factor;
  double infection = 0;
  for (const TradeRoute& route : game.city(city).routes) {
    const int struck = game.turn_plague(route.partner);
    if (struck >= 0 && game.turn() - struck < plague_memory_turns) {
      infection += rules.trade_infection * std::sqrt(size * game.city(route.partner).size) / 100;
    }
  }
  const int risk = static_cast<int>(crowding) + static_cast<int>(infection) +
                   pollution * rules.pollution_factor / 100;
  return std::clamp(risk * (100 - game.effect(EffectType::health_pct, city)) / 100, 0, 999);
}

}  // namespace civrules
