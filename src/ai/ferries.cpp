#include "ai/ferries.hpp"

#include <algorithm>
#include <limits>

#include "ai/arms.hpp"
#include "ai/campaign.hpp"
#include "ai/settling.hpp"

namespace civrules::ai {
namespace {

constexpr int ferry_review_period = 4;
/// A ferry that found nothing to explore seldom tries again.
constexpr int exploring_period = 24;
/// In steps, however fast the ferry is.
constexpr int longest_voyage = 30;
/// How many turns at sea it is worth to land one step nearer to the target.
constexpr double turns_per_step = 1.5;

/// The landing with the highest `score(shore, turns)`, if that is above `floor`. The search ends
/// once `limit(turns)`, the most that a landing so far off could score, is no better.
Landing best_landing(const Seat& seat, UnitId ferry, double floor, auto&& score, auto&& limit) {
  const game::View& view = seat.view;
  const UnitClassId passenger = view.type_of(view.unit(ferry).cargo.front()).unit_class;
  game::Traveller sailor = view.traveller(ferry);
  sailor.max_turns = longest_voyage / std::max(1, view.type_of(ferry).move_rate);

  Best<Landing> best{floor};
  game::PathSearch search = view.search(sailor);
  while (const TileId berth = search.next()) {
    const int turns = search.turns(berth) + (berth == sailor.start ? 0 : 1);
    if (limit(turns) <= best.score) {
      break;
    }
    if (search.is_hostile(berth)) {
      continue;
    }
    for (const TileId shore : view.grid().neighbours(berth)) {
      const Ground* ground = view.ground(shore);
      if (ground == nullptr || !ground->native_to.contains(passenger) || view.region(shore) < 0) {
        continue;
      }
      const double its_score = score(shore, turns);
      if (its_score > best.score && !view.has_stranger(shore) && !view.city_id_at(shore)) {
        best.offer({berth, shore}, its_score);
      }
    }
  }
  return best.choice;
}

Landing colony(const Seat& seat, Sites& sites, UnitId ferry) {
  return best_landing(
      seat, ferry, 0,
      [&](TileId shore, int turns) { return discounted(sites.worth(shore), turns); },
      [](int turns) { return discounted(Sites::excellent, turns); });
}

bool deliver(const Seat& seat, Sites& sites, UnitId ferry) {
  const std::vector<UnitId>& cargo = seat.view.unit(ferry).cargo;
  const bool has_founder = std::ranges::any_of(cargo, [&](UnitId unit) {
    return seat.view.owns(unit) && seat.lore_of(unit).job == Job::founder;
  });
  if (has_founder) {
    const Landing landing = colony(seat, sites, ferry);
    if (landing.shore) {
      sites.claim(landing.shore);
    }
    return land_at(seat, ferry, landing);
  }
  const TileId target = target_from(seat, seat.tile_of(ferry));
  return target && land_at(seat, ferry, beachhead(seat, ferry, target));
}

/// Takes aboard those in the ferry's port who have the same job as the first.
void embark(const Seat& seat, UnitId ferry, std::vector<UnitId>& waiting) {
  const game::View& view = seat.view;
  std::erase_if(waiting, [&](UnitId unit) {
    const std::vector<UnitId>& cargo = view.unit(ferry).cargo;
    return seat.tile_of(unit) == seat.tile_of(ferry) &&
           static_cast<int>(cargo.size()) < view.type_of(ferry).transport_capacity &&
           (cargo.empty() || seat.lore_of(cargo.front()).job == seat.lore_of(unit).job) &&
           seat.give(game::Load{unit, ferry});
  });
}

bool shares_sea(const Seat& seat, const Realm& realm, UnitId ferry, TileId port) {
  const TileId here = seat.tile_of(ferry);
  const int region = seat.view.region(here);
  return realm.sea_at(port) == (region < 0 ? region : realm.sea_at(here));
}

bool fetch(const Seat& seat, const Realm& realm, UnitId ferry, std::vector<UnitId>& waiting) {
  Best<TileId> nearest{-longest_voyage};
  for (const UnitId unit : waiting) {
    if (shares_sea(seat, realm, ferry, seat.tile_of(unit))) {
      nearest.offer(seat.tile_of(unit), -seat.distance(seat.tile_of(ferry), seat.tile_of(unit)));
    }
  }
  // No other ferry need come for them.
  std::erase_if(waiting, [&](UnitId unit) { return seat.tile_of(unit) == nearest.choice; });
  return nearest.choice && seat.send(ferry, nearest.choice);
}

void return_to_port(const Seat& seat, const Realm& realm, UnitId ferry) {
  const TileId here = seat.tile_of(ferry);
  if (seat.own_city_at(here)) {
    for (const UnitId unit : copy_of(seat.view.unit(ferry).cargo)) {
      seat.give(game::Unload{unit});
    }
    const bool is_outdated = realm.sails_open_sea && keeps_to_coast(seat.view.type_of(ferry));
    if (!is_outdated || !seat.dismiss(ferry)) {
      seat.stand_by(ferry);
    }
    return;
  }
  const Town* port = realm.nearest_town(
      here, [&](const Town& town) { return shares_sea(seat, realm, ferry, town.tile); });
  if (port == nullptr || !seat.send(ferry, port->tile)) {
    seat.stand_by(ferry);
  }
}

void direct_ferry(const Seat& seat, const Realm& realm, Sites& sites, UnitId ferry,
                  std::vector<UnitId>& waiting) {
  const game::View& view = seat.view;
  const bool is_exploring = view.data(ferry).order == game::StandingOrder::explore;
  const bool may_explore =
      view.unit(ferry).activity == Activity::idle || seat.is_due(ferry, exploring_period);
  std::erase_if(waiting, [&](UnitId unit) { return !view.owns(unit); });
  if (realm.sails_open_sea && keeps_to_coast(view.type_of(ferry)) &&
      view.unit(ferry).cargo.empty()) {
    return_to_port(seat, realm, ferry);
    return;
  }
  embark(seat, ferry, waiting);
  const bool is_empty = view.unit(ferry).cargo.empty();
  if ((is_empty ? fetch(seat, realm, ferry, waiting) : deliver(seat, sites, ferry)) ||
      is_exploring || !seat.is_ready(ferry)) {
    return;
  }
  if (!(may_explore && seat.explore(ferry)) && seat.is_ready(ferry)) {
    return_to_port(seat, realm, ferry);
  }
}

}  // namespace

Landing beachhead(const Seat& seat, UnitId ferry, TileId target) {
  const game::View& view = seat.view;
  const auto score = [&](TileId shore, int turns) {
    const PlayerId owner = view.owner(shore);
    const bool is_closed =
        owner && owner != view.me() && view.relation(owner) == DiplomaticState::peace;
    return view.region(shore) != view.region(target) || is_closed
               ? std::numeric_limits<double>::lowest()
               : -turns - turns_per_step * seat.distance(shore, target);
  };
  return best_landing(seat, ferry, -longest_voyage, score,
                      [](int turns) { return -turns - turns_per_step; });
}

bool land_at(const Seat& seat, UnitId ferry, Landing landing) {
  if (!landing.berth) {
    return false;
  }
  bool moved = seat.send(ferry, landing.berth);
  if (seat.view.owns(ferry) && seat.tile_of(ferry) == landing.berth) {
    for (const UnitId unit : copy_of(seat.view.unit(ferry).cargo)) {
      if (seat.is_ready(unit) && seat.view.can_step(unit, landing.shore)) {
        moved = seat.give(game::Move{unit, landing.shore}) || moved;
      }
    }
  }
  return moved;
}

std::vector<UnitId> waiting_passengers(const Seat& seat, const Realm& realm) {
  std::vector<UnitId> waiting;
  for (const Job job : {Job::founder, Job::soldier}) {
    for (const UnitId id : realm.units[job]) {
      if (!seat.view.owns(id)) {
        continue;
      }
      const Unit& unit = seat.view.unit(id);
      if (unit.activity == Activity::sentry && !unit.transport && seat.own_city_at(unit.tile) &&
          (job == Job::founder || seat.can_fortify(id))) {
        waiting.push_back(id);
      }
    }
  }
  return waiting;
}

void direct_ferries(const Seat& seat, const Realm& realm, Sites& sites) {
  if (realm.units[Job::ferry].empty()) {
    return;
  }
  std::vector<UnitId> waiting = waiting_passengers(seat, realm);
  for (const UnitId ferry : realm.units[Job::ferry]) {
    if (!seat.view.owns(ferry)) {
      continue;
    }
    // One that is under way has used its moves, but its cargo can still step ashore.
    const bool is_laden = !seat.view.unit(ferry).cargo.empty();
    const bool is_idle = !seat.has_order(ferry) && seat.view.unit(ferry).activity == Activity::idle;
    const bool is_free = !seat.destination(ferry) && seat.is_due(ferry, ferry_review_period);
    if (is_free || (is_idle && (is_laden || seat.is_ready(ferry)))) {
      direct_ferry(seat, realm, sites, ferry, waiting);
    }
  }
}

}  // namespace civrules::ai
