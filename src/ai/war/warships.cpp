#include "ai/war/warships.hpp"

#include <algorithm>

#include "ai/units/ferries.hpp"
#include "ai/war/siege_estimate.hpp"

namespace civrules::ai {
namespace {

constexpr int warship_review_period = 3;
constexpr int ships_exploring_period = 24;
constexpr double damaged_share = 0.6;
/// In steps.
constexpr int furthest_escort = 10;
constexpr int furthest_blockade = 30;
constexpr int steps_for_siege = 12;

/// Where the nearest ferry with soldiers aboard is bound.
TileId convoy_goal(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ship) {
  BestChoice<TileId> nearest{-furthest_escort};
  for (const UnitId ferry : empire.units[UnitCategory::ferry]) {
    if (player.view.owns(ferry) && carries_soldiers(player, ferry) && player.destination(ferry)) {
      nearest.offer(player.destination(ferry),
                    -player.distance(player.tile_of(ship), player.tile_of(ferry)));
    }
  }
  return nearest.choice;
}

/// A sea tile beside a foe's city, best one that the player's soldiers are near.
TileId blockade_station(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ship) {
  const game::View& view = player.view;
  const TileId here = player.tile_of(ship);
  const int sea = view.region(here) < 0 ? view.region(here) : empire.sea_at(here);
  BestChoice<TileId> best{-furthest_blockade};
  for (const KnownCity& city : view.data().known_cities) {
    if (!player.is_foe(city.owner)) {
      continue;
    }
    const bool is_besieged =
        std::ranges::any_of(empire.units[UnitCategory::soldier], [&](UnitId each) {
          return view.owns(each) && player.distance(player.tile_of(each), city.tile) <= 2;
        });
    for (const TileId tile : view.grid().neighbours(city.tile)) {
      if (view.region(tile) == sea && !view.has_stranger(tile)) {
        best.offer(tile, (is_besieged ? steps_for_siege : 0) - player.distance(here, tile) -
                             reluctance_to_attack(player, city));
      }
    }
  }
  return best.choice;
}

void direct_warship(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ship) {
  if (player.health_of(ship) >= (player.own_city_at(player.tile_of(ship)) ? 1 : damaged_share)) {
    const TileId convoy = convoy_goal(player, empire, ship);
    const TileId goal = convoy ? convoy : blockade_station(player, empire, ship);
    if (goal == player.tile_of(ship)) {
      player.stand_sentry(ship);
      return;
    }
    const bool may_explore = player.view.unit(ship).activity == Activity::idle ||
                             player.is_due(ship, ships_exploring_period);
    if ((goal && (goal == player.destination(ship) || player.send(ship, goal))) ||
        player.view.data(ship).order == game::StandingOrder::explore ||
        (may_explore && player.explore(ship))) {
      return;
    }
  }
  if (player.view.owns(ship)) {
    return_to_port(player, empire, ship);
  }
}

}  // namespace

void direct_warships(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitId ship : empire.units[UnitCategory::warship]) {
    if (player.view.owns(ship) &&
        (player.view.needs_orders(ship) || player.is_due(ship, warship_review_period))) {
      direct_warship(player, empire, ship);
    }
  }
}

}  // namespace civrules::ai
