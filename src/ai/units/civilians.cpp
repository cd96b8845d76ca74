#include "ai/units/civilians.hpp"

#include "ai/units/return_to_city.hpp"

namespace civrules::ai {
namespace {

constexpr int civilian_review_period = 16;

bool costs_upkeep(const ActingPlayer& player, UnitId unit) {
  return player.view.unit(unit).home && player.view.type_of(unit).upkeep != OutputAmounts();
}

}  // namespace

void direct_workers(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitId worker : empire.units[UnitCategory::worker]) {
    if (player.is_ready(worker) && player.view.needs_orders(worker)) {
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
