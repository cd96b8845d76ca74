#include "ai/units/ferries.hpp"

#include <algorithm>
#include <limits>

#include "ai/assessment/unit_types.hpp"
#include "ai/units/attack_plan.hpp"
#include "ai/units/settling.hpp"

namespace civrules::ai {
namespace {

constexpr int ferry_review_period = 4;
/// A ferry that found nothing to explore seldom tries again.
constexpr int exploring_period = 24;
/// In steps, however fast the ferry is.
constexpr int longest_voyage = 30;
/// How many turns at sea it is worth to land one step nearer to the target.
constexpr double turns_per_step = 1.5;

/// The landing with the highest `score(shore, turns)`, if that is above `floor`. `limit(turns)` is
/// an upper bound on the score at that distance, and ends the search once it is no better than the
/// best so far.
FerryLanding best_landing(const ActingPlayer& player, UnitId ferry, double floor, auto&& score,
                          auto&& limit) {
  const game::View& view = player.view;
  const UnitClassId passenger = view.type_of(view.unit(ferry).cargo.front()).unit_class;
  game::PathRequest request = view.path_request(ferry);
  request.max_turns = longest_voyage / std::max(1, view.type_of(ferry).move_rate);

  BestChoice<FerryLanding> best{floor};
  game::PathSearch search = view.search(request);
  while (const TileId sea_tile = search.next()) {
    const int turns = search.turns(sea_tile) + (sea_tile == request.start ? 0 : 1);
    if (limit(turns) <= best.score) {
      break;
    }
    if (search.is_hostile(sea_tile)) {
      continue;
    }
    for (const TileId shore : view.grid().neighbours(sea_tile)) {
      const TerrainWithExtras* ground = view.ground(shore);
      if (ground == nullptr || !ground->native_to.contains(passenger) || view.region(shore) < 0) {
        continue;
      }
      const double its_score = score(shore, turns);
      if (its_score > best.score && !view.has_stranger(shore) && !view.city_id_at(shore)) {
        best.offer({sea_tile, shore}, its_score);
      }
    }
  }
  return best.choice;
}

FerryLanding best_settling_landing(const ActingPlayer& player, CitySiteEvaluator& sites,
                                   UnitId ferry) {
  return best_landing(
      player, ferry, 0,
      [&](TileId shore, int turns) { return discounted_site_worth(sites.worth(shore), turns); },
      [](int turns) { return discounted_site_worth(CitySiteEvaluator::excellent, turns); });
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
  const TileId target = best_target_city(player, player.tile_of(ferry));
  return target && land_at(player, ferry, best_attack_landing(player, ferry, target));
}

/// Loads the waiting units on the ferry's tile. All of its cargo must be of one category.
void embark(const ActingPlayer& player, UnitId ferry, std::vector<UnitId>& waiting) {
  const game::View& view = player.view;
  std::erase_if(waiting, [&](UnitId unit) {
    const std::vector<UnitId>& cargo = view.unit(ferry).cargo;
    return player.tile_of(unit) == player.tile_of(ferry) &&
           static_cast<int>(cargo.size()) < view.type_of(ferry).transport_capacity &&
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

bool fetch(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ferry,
           std::vector<UnitId>& waiting) {
  BestChoice<TileId> nearest{-longest_voyage};
  for (const UnitId unit : waiting) {
    if (shares_sea(player, empire, ferry, player.tile_of(unit))) {
      nearest.offer(player.tile_of(unit),
                    -player.distance(player.tile_of(ferry), player.tile_of(unit)));
    }
  }
  // No other ferry need come for them.
  std::erase_if(waiting, [&](UnitId unit) { return player.tile_of(unit) == nearest.choice; });
  return nearest.choice && player.send(ferry, nearest.choice);
}

void return_to_port(const ActingPlayer& player, const EmpireSurvey& empire, UnitId ferry) {
  const TileId here = player.tile_of(ferry);
  if (player.own_city_at(here)) {
    for (const UnitId unit : copy_of(player.view.unit(ferry).cargo)) {
      player.submit(game::Unload{unit});
    }
    const bool is_outdated = empire.sails_open_sea && keeps_to_coast(player.view.type_of(ferry));
    if (!is_outdated || !player.disband(ferry)) {
      player.stand_sentry(ferry);
    }
    return;
  }
  const SurveyedCity* port = empire.nearest_city(
      here, [&](const SurveyedCity& city) { return shares_sea(player, empire, ferry, city.tile); });
  if (port == nullptr || !player.send(ferry, port->tile)) {
    player.stand_sentry(ferry);
  }
}

void direct_ferry(const ActingPlayer& player, const EmpireSurvey& empire, CitySiteEvaluator& sites,
                  UnitId ferry, std::vector<UnitId>& waiting) {
  const game::View& view = player.view;
  const bool is_exploring = view.data(ferry).order == game::StandingOrder::explore;
  const bool may_explore =
      view.unit(ferry).activity == Activity::idle || player.is_due(ferry, exploring_period);
  std::erase_if(waiting, [&](UnitId unit) { return !view.owns(unit); });
  if (empire.sails_open_sea && keeps_to_coast(view.type_of(ferry)) &&
      view.unit(ferry).cargo.empty()) {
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

FerryLanding best_attack_landing(const ActingPlayer& player, UnitId ferry, TileId target) {
  const game::View& view = player.view;
  const auto score = [&](TileId shore, int turns) {
    const PlayerId owner = view.owner(shore);
    const bool is_closed =
        owner && owner != view.me() && view.relation(owner) == DiplomaticState::peace;
    return view.region(shore) != view.region(target) || is_closed
               ? std::numeric_limits<double>::lowest()
               : -turns - turns_per_step * player.distance(shore, target);
  };
  return best_landing(player, ferry, -longest_voyage, score,
                      [](int turns) { return -turns - turns_per_step; });
}

bool land_at(const ActingPlayer& player, UnitId ferry, FerryLanding landing) {
  if (!landing.sea_tile) {
    return false;
  }
  bool moved = player.send(ferry, landing.sea_tile);
  if (player.view.owns(ferry) && player.tile_of(ferry) == landing.sea_tile) {
    for (const UnitId unit : copy_of(player.view.unit(ferry).cargo)) {
      if (player.is_ready(unit) && player.view.can_step(unit, landing.shore)) {
        moved = player.submit(game::Move{unit, landing.shore}) || moved;
      }
    }
  }
  return moved;
}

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

void direct_ferries(const ActingPlayer& player, const EmpireSurvey& empire,
                    CitySiteEvaluator& sites) {
  if (empire.units[UnitCategory::ferry].empty()) {
    return;
  }
  std::vector<UnitId> waiting = waiting_passengers(player, empire);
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
