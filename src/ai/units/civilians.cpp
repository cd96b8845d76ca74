#include "ai/units/civilians.hpp"

#include <algorithm>

#include "ai/units/return_to_city.hpp"

namespace civrules::ai {
namespace {

constexpr int civilian_review_period = 16;

bool costs_upkeep(const ActingPlayer& player, UnitId unit) {
  return player.view.unit(unit).home && player.view.type_of(unit).upkeep != OutputAmounts();
}

}  // namespace

bool takes_shelter(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit) {
  const game::View& view = player.view;
  const TileId here = player.tile_of(unit);
  const auto threatens = [&](const game::SeenUnit& foe) {
    return player.analysis.units[foe.type].category == UnitCategory::soldier &&
           player.distance(foe.tile, here) <= player.rules.unit_types[foe.type].move_rate + 1 &&
           view.region(foe.tile) == view.region(here);
  };
  const auto is_escort = [&](const game::SeenUnit& other) {
    return player.analysis.units[other.type].category == UnitCategory::soldier;
  };
  if (!player.skill.is_watchful || std::ranges::none_of(empire.foes, threatens)) {
    return false;
  }
  if (player.own_city_at(here)) {
    // An idle unit with no order stays where it is, and is looked at again next turn.
    return !player.has_order(unit) || player.submit(game::SetActivity{unit, {}});
  }
  const TileId goal = player.destination(unit);
  if (std::ranges::any_of(view.units_at(here), is_escort) ||
      (goal && std::ranges::any_of(view.units_at(goal), is_escort))) {
    return !player.has_order(unit);
  }
  const SurveyedCity* refuge = empire.nearest_city(here, [&](const SurveyedCity& city) {
    return city.region == view.region(here) && city.guards > 0;
  });
  return refuge != nullptr && player.send(unit, refuge->tile);
}

void direct_workers(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitId worker : empire.units[UnitCategory::worker]) {
    if (!player.view.owns(worker) || takes_shelter(player, empire, worker)) {
      continue;
    }
    if (player.view.needs_orders(worker)) {
      player.submit(game::AutoWork{worker});
    } else if (player.is_due(worker, civilian_review_period) && player.is_ready(worker) &&
               player.is_out_of_work(worker) && costs_upkeep(player, worker) &&
               2 * empire.count(UnitCategory::worker) > empire.city_count()) {
      player.disband(worker);
    }
  }
}

void direct_scouts(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitId scout : empire.units[UnitCategory::scout]) {
    if (!player.needs_review(scout, civilian_review_period) || player.explore(scout) ||
        !player.is_ready(scout)) {
      continue;
    }
    if (!costs_upkeep(player, scout) || !player.disband(scout)) {
      player.stand_sentry(scout);
    }
  }
}

void shelter_leaders(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitId leader : empire.units[UnitCategory::leader]) {
    if (player.needs_review(leader, civilian_review_period) && !empire.cities.empty()) {
      return_to_city(player, empire, leader);
    }
  }
}

}  // namespace civrules::ai
