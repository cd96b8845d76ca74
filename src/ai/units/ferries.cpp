#include "ai/units/ferries.hpp"

#include <algorithm>

#include "ai/assessment/unit_types.hpp"
#include "ai/units/landings.hpp"
#include "ai/war/siege_estimate.hpp"

namespace civrules::ai {
namespace {

constexpr int ferry_review_period = 2;
/// A ferry that found nothing to explore seldom tries again.
constexpr int exploring_period = 24;

std::vector<UnitId> waiting_passengers(const ActingPlayer& player, const EmpireSurvey& empire) {
  std::vector<UnitId> waiting;
  for (const UnitCategory category : {UnitCategory::founder, UnitCategory::soldier}) {
    for (const UnitId id : empire.units[category]) {
      if (!player.view.owns(id)) {
        continue;
      }
      const Unit& unit = player.view.unit(id);
      if (unit.activity == Activity::sentry && !unit.transport && player.own_city_at(unit.tile) &&
          (category == UnitCategory::founder || player.can_fortify(id))) {
        waiting.push_back(id);
      }
    }
  }
  return waiting;
}

int room_on(const ActingPlayer& player, UnitId ferry) {
  return player.view.type_of(ferry).transport_capacity -
         static_cast<int>(player.view.unit(ferry).cargo.size());
}

bool is_outdated_ferry(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ship) {
  return empire.sails_open_sea && player.profile_of(ship).category == UnitCategory::ferry &&
         keeps_to_coast(player.view.type_of(ship));
}

bool deliver(const ActingPlayer& player, CitySiteEvaluator& sites, UnitId ferry) {
  const std::vector<UnitId>& cargo = player.view.unit(ferry).cargo;
  const bool has_founder = std::ranges::any_of(cargo, [&](UnitId unit) {
    return player.view.owns(unit) && player.profile_of(unit).category == UnitCategory::founder;
  });
  if (has_founder) {
    const FerryLanding landing = best_settling_landing(player, sites, ferry);
    if (landing.shore) {
      sites.claim(landing.shore);
    }
    return land_at(player, ferry, landing);
  }
  if (player.own_city_at(player.tile_of(ferry)) && carries_soldiers(player, ferry)) {
    player.stand_sentry(ferry);
    return true;
  }
  const KnownCity* target = best_target_city(player, player.tile_of(ferry));
  return target != nullptr && carries_soldiers(player, ferry) &&
         player.view.is_enemy(target->owner) &&
         land_at(player, ferry, best_attack_landing(player, ferry, target->tile));
}

/// Loads the waiting units on the ferry's tile. All of its cargo must be of one category.
void embark(const ActingPlayer& player, UnitId ferry, std::vector<UnitId>& waiting) {
  const game::View& view = player.view;
  std::erase_if(waiting, [&](UnitId unit) {
    const std::vector<UnitId>& cargo = view.unit(ferry).cargo;
    return player.tile_of(unit) == player.tile_of(ferry) && room_on(player, ferry) > 0 &&
           (cargo.empty() ||
            player.profile_of(cargo.front()).category == player.profile_of(unit).category) &&
           player.submit(game::Load{unit, ferry});
  });
}

bool shares_sea(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ferry, TileId port) {
  const TileId here = player.tile_of(ferry);
  const int region = player.view.region(here);
  return empire.sea_at(port) == (region < 0 ? region : empire.sea_at(here));
}

/// Takes as many of those who wait in the port off the list as the ferry has room for.
void reserve_room(const ActingPlayer& player, UnitId ferry, TileId port,
                  std::vector<UnitId>& waiting) {
  int room = room_on(player, ferry);
  std::erase_if(waiting, [&](UnitId unit) { return player.tile_of(unit) == port && room-- > 0; });
}

bool fetch(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ferry,
           std::vector<UnitId>& waiting) {
  BestChoice<TileId> nearest;
  for (const UnitId unit : waiting) {
    if (shares_sea(player, empire, ferry, player.tile_of(unit))) {
      nearest.offer(player.tile_of(unit),
                    -player.distance(player.tile_of(ferry), player.tile_of(unit)));
    }
  }
  reserve_room(player, ferry, nearest.choice, waiting);
  return nearest.choice && player.send(ferry, nearest.choice);
}

void direct_ferry(const ActingPlayer& player, const EmpireSurvey& empire, CitySiteEvaluator& sites,
                  UnitId ferry, std::vector<UnitId>& waiting) {
  const game::View& view = player.view;
  const bool is_exploring = view.data(ferry).order == game::StandingOrder::explore;
  const bool may_explore =
      view.unit(ferry).activity == Activity::idle || player.is_due(ferry, exploring_period);
  std::erase_if(waiting, [&](UnitId unit) { return !view.owns(unit); });
  if (is_outdated_ferry(player, empire, ferry) && view.unit(ferry).cargo.empty()) {
    return_to_port(player, empire, ferry);
    return;
  }
  embark(player, ferry, waiting);
  const bool is_empty = view.unit(ferry).cargo.empty();
  if ((is_empty ? fetch(player, empire, ferry, waiting) : deliver(player, sites, ferry)) ||
      is_exploring || !player.is_ready(ferry)) {
    return;
  }
  if (!(may_explore && player.explore(ferry)) && player.is_ready(ferry)) {
    return_to_port(player, empire, ferry);
  }
}

}  // namespace

bool carries_soldiers(const ActingPlayer& player, UnitId ferry) {
  return std::ranges::any_of(player.view.unit(ferry).cargo, [&](UnitId unit) {
    return player.view.owns(unit) && player.profile_of(unit).category == UnitCategory::soldier;
  });
}

int berths_lacking(const ActingPlayer& player, const EmpireSurvey& empire) {
  auto lacking = static_cast<int>(waiting_passengers(player, empire).size());
  for (const UnitId ferry : empire.units[UnitCategory::ferry]) {
    if (player.view.owns(ferry) && !is_outdated_ferry(player, empire, ferry)) {
      lacking -= room_on(player, ferry);
    }
  }
  return lacking;
}

void return_to_port(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ship) {
  const TileId here = player.tile_of(ship);
  if (player.own_city_at(here)) {
    for (const UnitId unit : copy_of(player.view.unit(ship).cargo)) {
      player.submit(game::Unload{unit});
    }
    const bool is_outdated = is_outdated_ferry(player, empire, ship);
    if (!is_outdated || !player.disband(ship)) {
      player.stand_sentry(ship);
    }
    return;
  }
  const SurveyedCity* port = empire.nearest_city(
      here, [&](const SurveyedCity& city) { return shares_sea(player, empire, ship, city.tile); });
  if (port == nullptr || !player.send(ship, port->tile)) {
    player.stand_sentry(ship);
  }
}

void direct_ferries(const ActingPlayer& player, const EmpireSurvey& empire,
                    CitySiteEvaluator& sites) {
  if (empire.units[UnitCategory::ferry].empty()) {
    return;
  }
  std::vector<UnitId> waiting = waiting_passengers(player, empire);
  for (const UnitId ferry : empire.units[UnitCategory::ferry]) {
    if (player.view.owns(ferry) && player.destination(ferry)) {
      reserve_room(player, ferry, player.destination(ferry), waiting);
    }
  }
  for (const UnitId ferry : empire.units[UnitCategory::ferry]) {
    if (!player.view.owns(ferry)) {
      continue;
    }
    // A ferry that is under way has used its moves, but its cargo can still step ashore.
    const bool has_cargo = !player.view.unit(ferry).cargo.empty();
    const bool is_idle =
        !player.has_order(ferry) && player.view.unit(ferry).activity == Activity::idle;
    const bool is_free = !player.destination(ferry) && player.is_due(ferry, ferry_review_period);
    if (is_free || (is_idle && (has_cargo || player.is_ready(ferry)))) {
      direct_ferry(player, empire, sites, ferry, waiting);
    }
  }
}

}  // namespace civrules::ai
