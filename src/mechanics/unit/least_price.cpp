#include "mechanics/unit/least_price.hpp"

#include <algorithm>
#include <cmath>

#include "mechanics/caps.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/unit/bribery.hpp"
#include "mechanics/unit/veteran_level.hpp"

namespace civrules {
namespace {

double least_gold(const FogObserver& observer, PlayerId owner) {
  return observer.has_embassy_with(owner) ? observer.game().player(owner).gold : 0;
}

}  // namespace

int least_bribe_price(const FogObserver& observer, PlayerId briber, UnitId target) {
  const GameFacts& game = observer.game();
  const Unit& unit = game.unit(target);
  const double share =
      std::floor((least_gold(observer, unit.owner) + game.rules().covert.base_bribe_cost) /
                 (furthest_from_capital + 2));
  // The effect is asked about the unit's home, which is secret.
  Context context = game.world.context(target);
  context.other_player = briber;
  context.city = {};
  const int pct = observer.effect(EffectType::unit_bribe_cost_pct, context, FogAssumption::worst,
                                  {ContextSlot::city});
  const VeteranLevel& level = veteran_level(game, target);
  // Each step rounds down. The final halving is the price of a unit that is nearly dead.
  double price = std::floor(share * (base_cost(game, unit.type) / 10.0));
  price = std::floor(price * (100 + pct) / 100);
  price = std::floor(price * level.power_pct / 100);
  return as_amount(game, price / 2);
}

int least_incite_price(const FogObserver& observer, TileId tile) {
  const CovertRules& rules = observer.game().rules().covert;
  const Context context = observer.context(observer.city_owner(tile), tile, {});
  // The cheapest case is an empty city in disorder, far from its capital, whose citizens are all
  // the inciter's.
  const double price = (least_gold(observer, context.player) + rules.base_incite_cost) *
                       rules.incite_total_factor / (furthest_from_capital + 3) / 2;
  const int pct = observer.effect(EffectType::incite_cost_pct, context, FogAssumption::worst);
  // Subtracting 1 allows for the rounding of the true price.
  return as_amount(observer.game(), (price / 100 - 1) * std::max(0, 100 + pct) / 100);
}

}  // namespace civrules
