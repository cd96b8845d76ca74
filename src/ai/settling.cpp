#include "ai/settling.hpp"

#include "ai/arms.hpp"

namespace civrules::ai {
namespace {

constexpr int site_review_period = 8;
constexpr int longest_walk = 14;
/// What each turn of walking takes from a site's worth.
constexpr double settlers_impatience = 0.1;
/// A realm without a city loses all that it would yield with each turn.
constexpr int homeless_impatience = 3;
/// The age at which a founder stops waiting for a ferry.
constexpr int longest_wait = 40;

bool settle(const Seat& seat, Sites& sites, UnitId founder) {
  const TileId site = best_site(seat, sites, founder);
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
           sites.count_near(town, true, 1) > 0;
  });
  if (port != nullptr && port->tile == here) {
    seat.stand_by(founder);
    return true;
  }
  return port != nullptr && seat.send(founder, port->tile);
}

void find_other_use(const Seat& seat, const Realm& realm, UnitId founder) {
  const TileId here = seat.tile_of(founder);
  if (realm.towns.empty()) {
    seat.explore(founder);
  } else if (seat.view.type_of(founder).flags.contains(UnitFlag::settlers)) {
    seat.give(game::AutoWork{founder});
  } else if (!seat.own_city_at(here) || !seat.act(founder, Action::join_city, {here})) {
    retire_to_town(seat, realm, founder);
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
  game::PathSearch search = view.search(walker);
  while (const TileId tile = search.next()) {
    const int turns = haste * ((search.cost(tile) + rate - 1) / rate);
    if (discounted(Sites::excellent, turns) <= best.score) {
      break;
    }
    const double worth = discounted(sites.worth(tile), turns);
    if (worth > best.score && !search.is_hostile(tile) &&
        (tile != walker.start || view.can_act(founder, Action::found_city))) {
      best.offer(tile, worth);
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
}

}  // namespace civrules::ai
