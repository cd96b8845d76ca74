#include "mechanics/unit/upgrade.hpp"

#include <algorithm>

#include "engine/map/native_tiles.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/buildable.hpp"

namespace civrules {

std::optional<Obstacle> refit_obstacle(const GameFacts& game, UnitId unit, UnitTypeId type) {
  const Unit& facts = game.unit(unit);
  const UnitType& next = game.rules().unit_types[type];
  const auto is_carried = [&](UnitId each) {
    return next.cargo.contains(game.world.type_of(each).unit_class);
  };
  if (static_cast<int>(facts.cargo.size()) > next.transport_capacity ||
      !std::ranges::all_of(facts.cargo, is_carried)) {
    return obstacle::cargo_would_not_fit;
  }
  return unless(facts.transport
                    ? game.world.type_of(facts.transport).cargo.contains(next.unit_class)
                    : can_exist_at(game.world, type, facts.tile),
                obstacle::new_type_could_not_stay);
}

std::optional<Obstacle> upgrade_obstacle(const GameFacts& game, UnitId unit) {
  const Unit& facts = game.unit(unit);
  const UnitTypeId next = upgrade_of(game, facts.owner, facts.type);
  if (!next) {
    return obstacle::no_newer_type;
  }
  return facts.activity == Activity::convert ? obstacle::converting
                                             : refit_obstacle(game, unit, next);
}

int shield_value(const GameFacts& game, UnitTypeId type, const Context& context) {
  const std::int64_t pct =
      std::max(0, 100 + game.effect(EffectType::unit_shield_value_pct, context));
  return as_amount(game, base_cost(game, type) * pct / 100);
}

int upgrade_price(const GameFacts& game, UnitId unit) {
  const Unit& facts = game.unit(unit);
  // Freeciv asks for the old type's value with neither the unit nor its owner.
  const int worth = shield_value(game, facts.type,
                                 {.unit_type = facts.type, .action = id_of(Action::upgrade_unit)});
  const std::int64_t missing = base_cost(game, upgrade_of(game, facts.owner, facts.type)) - worth;
  return as_amount(game, (2 * missing + missing * missing / 20) *
                             (100 + game.effect(EffectType::upgrade_price_pct, facts.owner)) / 100);
}

}  // namespace civrules
