#include "mechanics/city/build_cost.hpp"

#include <algorithm>

#include "mechanics/caps.hpp"

namespace civrules {
namespace {

/// Caps a cost in shields. Nothing costs less than 1.
int as_shields(const GameFacts& game, std::int64_t amount) {
  return as_stock(game, std::max<std::int64_t>(amount, 1));
}

/// The percentage applies before the `shieldbox` setting, and each rounds down.
int scaled_cost(const GameFacts& game, BuildItem item, int pct) {
  const std::int64_t listed = item.unit ? game.rules().unit_types[item.unit].build_cost
                                        : game.rules().buildings[item.building].build_cost;
  return as_shields(game, listed * pct / 100 * game.settings()[Setting::shieldbox] / 100);
}

}  // namespace

int base_cost(const GameFacts& game, BuildItem item) {
  return scaled_cost(game, item, 100);
}

Context item_context(const GameFacts& game, CityId city, BuildItem item) {
  const City& place = game.city(city);
  return item.unit ? game.world.context(place.owner, place.tile, item.unit)
                   : Context{.player = place.owner, .city = city, .building = item.building};
}

int build_cost(const GameFacts& game, CityId city, BuildItem item) {
  const EffectType type =
      item.unit ? EffectType::unit_build_cost_pct : EffectType::building_build_cost_pct;
  return scaled_cost(game, item, 100 + game.effect(type, item_context(game, city, item)));
}

int buy_price(const GameFacts& game, CityId city) {
  const BuildItem item = game.production(city);
  if (!item) {
    return 0;
  }
  const int stock = game.city(city).shield_stock;
  const std::int64_t missing = std::max(0, build_cost(game, city, item) - stock);
  const std::int64_t base = 2 * missing + (item.unit ? missing * missing / 20 : 0);
  const std::int64_t price = as_amount(game, base * (stock == 0 ? 2 : 1));
  const EffectType markup =
      item.unit ? EffectType::unit_buy_cost_pct : EffectType::building_buy_cost_pct;
  return as_amount(game, price * (100 + game.effect(markup, item_context(game, city, item))) / 100);
}

}  // namespace civrules
