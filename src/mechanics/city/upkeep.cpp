#include "mechanics/city/upkeep.hpp"

#include <algorithm>
#include <cmath>

namespace civrules {
namespace {

/// Visits the upkeep of each supported unit, in order, less the city's free upkeep while that
/// lasts.
void for_each_upkeep(const GameFacts& game, CityId id, auto&& visit) {
  const City& city = game.city(id);
  if (city.supported.empty()) {
    return;
  }
  OutputAmounts allowance;
  for (const OutputType output : all_outputs) {
    allowance[output] = game.effect(EffectType::unit_upkeep_free_per_city,
                                    {.player = city.owner, .city = id, .output = output});
  }
  for (const UnitId unit : city.supported) {
    OutputAmounts cost = upkeep_cost(game, unit);
    for (const OutputType output : all_outputs) {
      const int spared = cost[output] > 0 ? std::min(cost[output], allowance[output]) : 0;
      cost[output] -= spared;
      allowance[output] -= spared;
    }
    visit(cost);
  }
}

}  // namespace

OutputAmounts upkeep_cost(const GameFacts& game, UnitId unit) {
  const UnitType& type = game.world.type_of(unit);
  const PlayerId owner = game.unit(unit).owner;
  if (type.flags.contains(UnitFlag::fanatic) && game.effect(EffectType::fanatics, owner) > 0) {
    return {};
  }
  OutputAmounts cost = type.upkeep;
  if (type.flags.contains(UnitFlag::shield_to_gold)) {
    const int factor = game.effect(EffectType::shield_to_gold_factor, owner) +
                       game.effect(EffectType::shield_to_gold_pct, unit);
    if (factor > 0) {
      cost[OutputType::gold] =
          static_cast<int>(std::ceil(0.01 * factor * cost[OutputType::shield]));
      cost[OutputType::shield] = 0;
    }
  }
  const CityRules& rules = game.rules().city;
  const UnitTypeId seen_type = rules.upkeep_sees_unit_type ? game.unit(unit).type : UnitTypeId();
  for (const OutputType output : all_outputs) {
    if (cost[output] != 0 && rules.upkeep_in_percent) {
      Context context = game.world.context(unit);
      context.output = output;
      cost[output] = cost[output] * game.effect(EffectType::upkeep_pct, context) / 100;
    } else if (cost[output] != 0) {
      cost[output] *= game.effect(EffectType::upkeep_factor,
                                  {.player = owner, .unit_type = seen_type, .output = output});
    }
  }
  return cost;
}

std::vector<OutputAmounts> unit_upkeeps(const GameFacts& game, CityId city) {
  std::vector<OutputAmounts> upkeeps;
  for_each_upkeep(game, city, [&](const OutputAmounts& cost) { upkeeps.push_back(cost); });
  return upkeeps;
}

OutputAmounts total_unit_upkeep(const GameFacts& game, CityId city) {
  OutputAmounts total;
  for_each_upkeep(game, city, [&](const OutputAmounts& cost) { total += cost; });
  return total;
}

int homeless_gold_upkeep(const GameFacts& game, UnitId unit) {
  return game.rules().city.homeless_gold_upkeep && !game.unit(unit).home
             ? upkeep_cost(game, unit)[OutputType::gold]
             : 0;
}

int total_homeless_gold_upkeep(const GameFacts& game, PlayerId player) {
  int total = 0;
  for (const UnitId unit : game.player(player).units) {
    total = saturating_add(game, total, homeless_gold_upkeep(game, unit));
  }
  return total;
}

int building_upkeep(const GameFacts& game, CityId city, BuildingId building) {
  const Building& kind = game.rules().buildings[building];
  const Context context{.player = game.city(city).owner, .city = city, .building = building};
  const bool free =
      kind.is_wonder() || kind.upkeep <= game.effect(EffectType::upkeep_free, context);
  return free ? 0 : kind.upkeep;
}

int total_building_upkeep(const GameFacts& game, CityId city) {
  int total = 0;
  for (const BuildingId building : game.city(city).buildings) {
    total += building_upkeep(game, city, building);
  }
  const int reduction = game.effect(EffectType::impr_upkeep_reduction, city);
  return reduction == 0 ? total : std::max(0, total - reduction);
}

}  // namespace civrules
