#include "ai/war/aircraft.hpp"

#include <algorithm>

#include "ai/war/siege_estimate.hpp"
#include "ai/war/strikes.hpp"

namespace civrules::ai {
namespace {

constexpr int rebasing_period = 3;
/// No blast is aimed within so many steps of anything of the player's, or of a friend's city.
constexpr int blast_clearance = 2;
constexpr int least_size_to_nuke = 4;

bool is_clear_of_friends(const ActingPlayer& player, UnitId missile, TileId target) {
  const game::View& view = player.view;
  const auto is_friend = [&](const game::SeenUnit& seen) {
    return seen.id != missile && !player.is_foe(seen.owner);
  };
  return std::ranges::none_of(view.grid().within(target, blast_clearance), [&](TileId tile) {
    const std::optional<KnownCity> city = view.city_at(tile);
    return (city && !player.is_foe(city->owner)) ||
           std::ranges::any_of(view.units_at(tile), is_friend);
  });
}

void launch(const ActingPlayer& player, const EmpireSurvey& empire, UnitId missile) {
  BestChoice<TileId> best;
  for (const KnownCity& city : player.view.data().known_cities) {
    const double worth = city.size - reluctance_to_attack(player, city);
    if (player.is_foe(city.owner) && city.size >= least_size_to_nuke && worth > best.score &&
        way_to_strike(player, empire, missile, city.tile) &&
        is_clear_of_friends(player, missile, city.tile)) {
      best.offer(city.tile, worth);
    }
  }
  if (best.choice && close_in(player, empire, missile, best.choice)) {
    player.act(missile, Action::explode_nuclear, {best.choice});
  }
}

/// The city nearest to the front among those that the unit can reach this turn.
const SurveyedCity* forward_base(const ActingPlayer& player, const EmpireSurvey& empire,
                                 UnitId unit) {
  const TileId here = player.tile_of(unit);
  const KnownCity* target = best_target_city(player, here);
  // A move is kept in hand, for a way round somebody's units or borders.
  const int range = player.view.unit(unit).moves / player.rules.movement.fragments - 1;
  return empire.nearest_city(target != nullptr ? target->tile : here,
                             [&](const SurveyedCity& city) {
                               return player.distance(here, city.tile) <= range && city.guards > 0;
                             });
}

bool fly_to(const ActingPlayer& player, UnitId unit, const SurveyedCity* city) {
  const auto route = city != nullptr && city->tile != player.tile_of(unit)
                         ? player.view.route(unit, city->tile)
                         : std::nullopt;
  return route && route->turns == 0 && player.send(unit, city->tile);
}

void direct_flight(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit) {
  const TileId here = player.tile_of(unit);
  if (!player.own_city_at(here)) {
    if (const SurveyedCity* home = empire.nearest_city(here)) {
      player.send(unit, home->tile);
    }
  } else if (!player.is_due(unit, rebasing_period) || player.health_of(unit) < 1 ||
             !fly_to(player, unit, forward_base(player, empire, unit))) {
    player.stand_sentry(unit);
  }
}

}  // namespace

void direct_aircraft(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitCategory category : {UnitCategory::aircraft, UnitCategory::missile}) {
    for (const UnitId unit : empire.units[category]) {
      if (player.is_ready(unit) && player.profile_of(unit).is_nuclear) {
        launch(player, empire, unit);
      }
      if (player.is_ready(unit) && !player.view.unit(unit).transport) {
        direct_flight(player, empire, unit);
      }
    }
  }
}

}  // namespace civrules::ai
