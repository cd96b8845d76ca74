#include "game/city/upkeep.hpp"

#include <utility>

#include "game/action/perform.hpp"
#include "game/city/buildings.hpp"
#include "game/messages/tell.hpp"
#include "game/player/players.hpp"
#include "game/scripts/signals.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/city/upkeep.hpp"

namespace civrules::game {
namespace {

struct UnitWithUpkeep {
  UnitId unit;
  int gold = 0;
};
struct SellableBuilding {
  CityId city;
  BuildingId building;
};

/// Pays off a player's debt by selling the buildings and disbanding the units of some of its
/// cities.
class ForcedSale {
 public:
  ForcedSale(Game& game, PlayerId player, const std::vector<CityId>& cities)
      : game_(game), player_(player) {
    for (const CityId city : cities) {
      for (const BuildingId building : improvements_of(game, city)) {
        buildings_.push_back({city, building});
      }
      const std::vector<OutputAmounts> upkeeps = unit_upkeeps(game, city);
      for (std::size_t i = 0; i < upkeeps.size(); ++i) {
        if (upkeeps[i][OutputType::gold] > 0) {
          units_.push_back({game.city(city).supported[i], upkeeps[i][OutputType::gold]});
        }
      }
    }
  }

  void add_homeless_units() {
    for (const UnitId unit : game_.player(player_).units) {
      if (const int gold = homeless_gold_upkeep(game_, unit); gold > 0) {
        units_.push_back({unit, gold});
      }
    }
  }

  bool has_units() const { return !units_.empty(); }

  /// Returns false, and sells nothing, if the debt is paid or no building is left.
  bool sell_building_at_random() {
    if (game_.player(player_).gold >= 0 || buildings_.empty()) {
      return false;
    }
    const auto [city, building] = take_random(game_.state.random.cities, buildings_);
    add_gold(game_, player_, building_upkeep(game_, city, building));
    sell_building(game_, city, building, BuildingLossReason::upkeep);
    tell(game_, player_, game_.city(city).tile, news::building_sold_for_upkeep, city, building);
    return true;
  }

  /// Returns false if the debt is paid, no unit is left, or the chosen unit survives.
  bool disband_unit_at_random() {
    std::erase_if(units_, [&](const UnitWithUpkeep& each) { return !game_.world.has(each.unit); });
    if (game_.player(player_).gold >= 0 || units_.empty()) {
      return false;
    }
    UnitWithUpkeep chosen = take_random(game_.state.random.cities, units_);
    for (UnitWithUpkeep& other : units_) {
      if (game_.unit(other.unit).transport == chosen.unit) {
        std::swap(chosen, other);
      }
    }
    const bool gone = apply_missing_upkeep(game_, chosen.unit, OutputType::gold);
    add_gold(game_, player_, gone ? chosen.gold : 0);
    return gone;
  }

 private:
  Game& game_;
  PlayerId player_;
  std::vector<SellableBuilding> buildings_;
  std::vector<UnitWithUpkeep> units_;
};

}  // namespace

bool apply_missing_upkeep(Game& game, UnitId unit, OutputType output) {
  const MissingUpkeep& rule = game.rules().city.missing_upkeep[output];
  if (game.world.type_of(unit).flags.intersects(rule.protected_flags)) {
    return false;
  }
  const UninterruptedStep step(game);
  const Unit before = game.unit(unit);
  for (const ActionId action : rule.actions) {
    if (const ActionCheck checked = check_action(game, unit, action, {})) {
      perform(game, unit, checked.attempt);
      break;
    }
  }
  if (game.world.has(unit) && rule.wipe) {
    lose_unit(game, unit,
              output == OutputType::food   ? UnitLossReason::starved
              : output == OutputType::gold ? UnitLossReason::sold
                                           : UnitLossReason::upkeep);
  }
  if (game.world.has(unit)) {
    return false;
  }
  tell(game, before.owner, before.tile, news::unit_disbanded_for_upkeep, before.type,
       name_of(output));
  return true;
}

void cover_city_debt(Game& game, CityId city) {
  const GoldUpkeepStyle style = game.rules().city.gold_upkeep_style;
  const PlayerId owner = game.city(city).owner;
  if (game.player(owner).gold >= 0 || style == GoldUpkeepStyle::nation) {
    return;
  }
  ForcedSale sale(game, owner, {city});
  while (sale.sell_building_at_random()) {
  }
  while (style == GoldUpkeepStyle::city && sale.disband_unit_at_random()) {
  }
}

void cover_national_debt(Game& game, PlayerId player) {
  const GoldUpkeepStyle style = game.rules().city.gold_upkeep_style;
  if (game.player(player).gold >= 0 || style == GoldUpkeepStyle::city) {
    return;
  }
  ForcedSale sale(game, player, game.player(player).cities);
  sale.add_homeless_units();
  if (style == GoldUpkeepStyle::mixed) {
    while (sale.disband_unit_at_random()) {
    }
    return;
  }
  for (bool more = true; more && game.player(player).gold < 0;) {
    sale.disband_unit_at_random();
    more = sale.sell_building_at_random() || sale.has_units();
  }
}

}  // namespace civrules::game
