#include "host/formulas.hpp"

#include <algorithm>

#include "host/facts/fact_table.hpp"
#include "host/formula_checks.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/city/tile_output.hpp"
#include "mechanics/city/upkeep.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/player/tech_cost.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/movement.hpp"

namespace civrules::host {
namespace {

void check_attacker(const HostState& state, const FormulaChecks& check, UnitId attacker) {
  check.unit(attacker);
  if (state.rules().combat.tired_attack) {
    check.stated({RequiredFact::moves}, attacker);
  }
}

/// The effects on a unit's cost find their city by its tile.
void check_item(const FormulaChecks& check, CityId city, BuildItem item) {
  if (item.unit) {
    check.on_map(city);
  }
}

OutputAmounts unit_upkeep(const HostState& state, UnitId unit) {
  const CityId home = state.unit(unit).home;
  if (!home) {
    OutputAmounts cost;
    cost[OutputType::gold] = homeless_gold_upkeep(state, unit);
    return cost;
  }
  const std::vector<UnitId>& supported = state.city(home).supported;
  return unit_upkeeps(state, home)[std::ranges::find(supported, unit) - supported.begin()];
}

}  // namespace

OutputAmounts tile_output(const HostState& state, const HostContext& host_context) {
  const FormulaChecks check(state, "a tile's output");
  check.map();
  const Context context = resolve(state, host_context);
  if (!context.tile) {
    throw HostError(HostErrorKind::bad_argument, "a tile's output needs `tile` in its context");
  }
  if (!context.city) {
    return TileOutputCalculator(state, context.player)(context.tile);
  }
  if (state.was_happy(context.city)) {
    check.stated({RequiredFact::size}, context.city);
  }
  return TileOutputCalculator(state, context.city)(context.tile);
}

CityReport city_report(const HostState& state, HostId city) {
  const CityId id = state.cities.find(city);
  FormulaChecks(state, "a city's output").city(id);
  const CityFigures figures = city_figures(state, id);
  const int size = state.city(id).size;
  return {figures, granary_size(state, size), may_reach_size(state, id, size + 1),
          radius_by_rules(state, id), plague_risk(state, id, figures.pollution)};
}

OutputAmounts upkeep(const HostState& state, const HostContext& host_context) {
  const FormulaChecks check(state, "upkeep");
  const Context context = resolve(state, host_context);
  OutputAmounts cost;
  if (context.unit) {
    cost = unit_upkeep(state, context.unit);
  } else if (context.city && context.building) {
    cost[OutputType::gold] = building_upkeep(state, context.city, context.building);
  } else if (context.player && !context.city && !context.building) {
    check.research(context.player);
    cost[OutputType::gold] = total_homeless_gold_upkeep(state, context.player);
    cost[OutputType::science] = tech_upkeep(state, context.player);
  } else {
    throw HostError(HostErrorKind::bad_argument,
                    "upkeep needs a unit, a city with a building, or just a player in its context");
  }
  return cost;
}

CombatOdds combat_odds(const HostState& state, HostId attacker, HostId defender) {
  const UnitId striker = state.units.find(attacker);
  const UnitId target = state.units.find(defender);
  const FormulaChecks check(state, "a fight");
  check_attacker(state, check, striker);
  check.unit(target);
  return civrules::combat_odds(state, striker, target);
}

std::optional<HostId> best_defender(const HostState& state, HostId attacker, HostId tile) {
  const UnitId striker = state.units.find(attacker);
  const FormulaChecks check(state, "a fight");
  check_attacker(state, check, striker);
  const TileId target = state.find_tile(tile);
  check.units_on(target);
  return state.units.host_id(civrules::best_defender(state, striker, target));
}

int move_rate(const HostState& state, HostId unit) {
  const UnitId id = state.units.find(unit);
  FormulaChecks(state, "a move rate").unit(id);
  return civrules::move_rate(state, id);
}

int step_cost(const HostState& state, HostId unit, HostId from, HostId to) {
  const UnitId id = state.units.find(unit);
  const FormulaChecks check(state, "a step's cost");
  check.map();
  const TileId start = state.find_tile(from);
  const TileId end = state.find_tile(to);
  if (state.grid().step_distance(start, end) != 1) {
    throw HostError(HostErrorKind::conflict, "the tiles {} and {} are not adjacent", from, to);
  }
  // A landing may take all the moves that are left.
  if (!state.world.ground(start).native_to.contains(state.world.type_of(id).unit_class)) {
    check.stated({RequiredFact::moves}, id);
  }
  return civrules::step_cost(state, id, start, end);
}

int build_cost(const HostState& state, HostId city, HostNameKind kind, std::string_view name) {
  const CityId id = state.cities.find(city);
  if (kind != HostNameKind::building && kind != HostNameKind::unit_type) {
    throw HostError(HostErrorKind::bad_argument,
                    "a city builds a building or a unit_type, not a {}", name_of(kind));
  }
  const BuildItem item = build_item(kind, state.host_rules->find(kind, name));
  check_item(FormulaChecks(state, "a build's cost"), id, item);
  return civrules::build_cost(state, id, item);
}

int buy_price(const HostState& state, HostId city) {
  const CityId id = state.cities.find(city);
  const FormulaChecks check(state, "a price");
  if (!state.production(id)) {
    throw HostError(
        HostErrorKind::missing_fact,
        "a price needs city.producing_building or city.producing_unit, and {} has neither",
        state.cities.describe(id));
  }
  if (converts_shields(state.rules(), state.production(id))) {
    throw HostError(HostErrorKind::conflict, "{} is never completed, so it has no price",
                    state.rules().buildings[state.production(id).building].name);
  }
  check_item(check, id, state.production(id));
  check.stated({RequiredFact::shields}, id);
  return civrules::buy_price(state, id);
}

int tech_cost(const HostState& state, HostId player, std::string_view tech) {
  const PlayerId id = state.players.find(player);
  FormulaChecks(state, "a tech's cost").research(id);
  return full_tech_cost(
      state, id,
      tech.empty() ? future_tech : TechId(state.host_rules->find(HostNameKind::tech, tech)));
}

std::vector<HostId> tiles_within(const HostState& state, HostId tile, std::int64_t radius_sq) {
  const TileId centre = state.find_tile(tile);
  check_range("the squared radius", radius_sq, 0, MapGrid::max_area_radius_sq);
  std::vector<HostId> numbers;
  for (const TileId near :
       distinct_tiles_within(state.grid(), centre, static_cast<int>(radius_sq))) {
    numbers.push_back(near.index());
  }
  return numbers;
}

}  // namespace civrules::host
