#include "ai/settling.hpp"

#include <algorithm>
#include <limits>

#include "ai/arms.hpp"

namespace civrules::ai {
namespace {

constexpr int site_review_period = 8;
constexpr int longest_walk = 12;
/// In turns beyond the first site that will do.
constexpr int longest_further_look = 3;
/// What each turn of walking takes from a site's worth.
constexpr double settlers_impatience = 0.1;
/// A realm without a city loses all that it would yield with each turn.
constexpr int homeless_impatience = 3;
/// The age at which a founder stops waiting for a ferry.
constexpr int longest_wait = 40;

bool settle(const Seat& seat, Sites& sites, UnitId founder) {
  // Counting is much quicker than a search that finds nothing.
  const bool has_hope =
      seat.view.player().cities.empty() || sites.count_near(seat.tile_of(founder), 1) > 0;
  const TileId site = has_hope ? best_site(seat, sites, founder) : TileId();
  if (!site) {
    return false;
  }
  sites.claim(site);
  const bool sent = seat.send(founder, site);
  const bool is_there = seat.is_ready(founder) && seat.tile_of(founder) == site;
  return (is_there && seat.act(founder, Action::found_city)) || sent;
}

bool await_ferry(const Seat& seat, const Realm& realm, Sites& sites, UnitId founder) {
  const TileId here = seat.tile_of(founder);
  if (seat.turn() - seat.view.unit(founder).turn_born > longest_wait ||
      (realm.count(Job::ferry) == 0 && !best_type(seat, Purpose::carry))) {
    return false;
  }
  const int region = seat.view.region(here);
  const Town* port = realm.nearest_town(here, [&](const Town& town) {
    return town.region == region && realm.sea_at(town.tile) != 0 &&
           sites.has_colony(realm, town.tile);
  });
  if (port != nullptr && port->tile == here) {
    seat.stand_by(founder);
    return true;
  }
  return port != nullptr && seat.send(founder, port->tile);
}

/// The one where it stands, or else the nearest that is at ease, if it has room.
bool join_a_town(const Seat& seat, const Realm& realm, UnitId founder) {
  const game::View& view = seat.view;
  const TileId here = seat.tile_of(founder);
  if (!view.tables().unit_types[view.unit(founder).type].may_do.contains(Action::join_city)) {
    return false;
  }
  const Town* home = realm.nearest_town(here, [&](const Town& town) {
    return town.region == view.region(here) && view.owns(town.id) && view.can_grow(town.id) &&
           (town.tile == here || realm.restless(town) == 0);
  });
  return home != nullptr && (home->tile == here ? seat.act(founder, Action::join_city, {here})
                                                : seat.send(founder, home->tile));
}

void find_other_use(const Seat& seat, const Realm& realm, UnitId founder) {
  if (realm.towns.empty()) {
    seat.explore(founder);
    return;
  }
  const bool can_work = seat.view.type_of(founder).flags.contains(UnitFlag::settlers);
  const bool is_needed =
      can_work && realm.count(Job::worker) < workers_per_town * realm.town_count();
  if (!is_needed && join_a_town(seat, realm, founder)) {
    return;
  }
  if (can_work) {
    seat.give(game::AutoWork{founder});
  } else {
    retire_to_town(seat, realm, founder);
  }
}

/// Between two jobs, a founder that works the land may find that a site has come free.
void review_working_founder(const Seat& seat, const Realm& realm, Sites& sites, UnitId founder) {
  const bool is_jobless = seat.is_out_of_work(founder);
  if (!is_jobless && seat.view.unit(founder).activity != Activity::idle) {
    return;
  }
  if (!settle(seat, sites, founder) && is_jobless && seat.is_ready(founder)) {
    join_a_town(seat, realm, founder);
  }
}

}  // namespace

double discounted(double site_worth, int turns) {
  return site_worth / (1 + settlers_impatience * turns);
}

TileId best_site(const Seat& seat, Sites& sites, UnitId founder) {
  const game::View& view = seat.view;
  const int haste = view.player().cities.empty() ? homeless_impatience : 1;
  game::Traveller walker = view.traveller(founder);
  walker.max_turns = longest_walk;
  const int rate = std::max(1, walker.rate);

  Best<TileId> best{0};
  int last_turn = std::numeric_limits<int>::max();
  game::PathSearch search = view.search(walker);
  while (const TileId tile = search.next()) {
    const int turns = haste * ((search.cost(tile) + rate - 1) / rate);
    if (discounted(Sites::excellent, turns) <= best.score || search.turns(tile) > last_turn) {
      break;
    }
    const double worth = discounted(sites.worth(tile), turns);
    if (worth > best.score && !search.is_hostile(tile) &&
        (tile != walker.start || view.can_act(founder, Action::found_city))) {
      best.offer(tile, worth);
      last_turn = std::min(last_turn, search.turns(tile) + longest_further_look);
    }
  }
  return best.choice;
}

void direct_founders(const Seat& seat, const Realm& realm, Sites& sites) {
  for (const UnitId founder : realm.units[Job::founder]) {
    if (!seat.is_ready(founder) || seat.view.unit(founder).transport) {
      continue;
    }
    const bool is_roaming = seat.view.data(founder).order == game::StandingOrder::explore;
    if ((is_roaming || seat.wants_thought(founder, site_review_period)) &&
        !settle(seat, sites, founder) && seat.is_ready(founder) &&
        !await_ferry(seat, realm, sites, founder)) {
      find_other_use(seat, realm, founder);
    }
  }
  for (const UnitId worker : realm.units[Job::worker]) {
    if (seat.is_due(worker, site_review_period) && seat.is_ready(worker) &&
        seat.lore_of(worker).job == Job::founder) {
      review_working_founder(seat, realm, sites, worker);
    }
  }
}

}  // namespace civrules::ai
