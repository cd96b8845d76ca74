#include "ai/errands.hpp"

#include "ai/treasury.hpp"

namespace civrules::ai {
namespace {

constexpr int errand_review_period = 16;

bool is_costly(const Seat& seat, UnitId unit) {
  return seat.view.unit(unit).home && seat.view.type_of(unit).upkeep != Outputs();
}

bool act_by_either(const Seat& seat, UnitId agent, Action safe, Action fatal, TileId city) {
  return seat.act(agent, safe, {city}) || seat.act(agent, fatal, {city});
}

bool work_against(const Seat& seat, const Realm& realm, UnitId agent, TileId city) {
  for (const Action incite : {Action::incite_city_escape, Action::incite_city}) {
    // The price is secret, and an offer that falls short leaves the agent free for other work.
    const int offer = std::max(0, spare_gold(seat, realm));
    if (seat.act(agent, incite, {.tile = city, .offer = offer})) {
      if (!seat.is_ready(agent) || seat.own_city_at(city)) {
        return true;
      }
      break;
    }
  }
  return act_by_either(seat, agent, Action::steal_tech_escape_expected, Action::steal_tech, city) ||
         act_by_either(seat, agent, Action::sabotage_city_escape, Action::sabotage_city, city);
}

void direct_agent(const Seat& seat, const Realm& realm, UnitId agent) {
  const game::View& view = seat.view;
  const TileId here = seat.tile_of(agent);
  Best<std::pair<TileId, PlayerId>> nearest;
  for (const KnownCity& city : view.data().known_cities) {
    if (city.owner != view.me() && view.region(city.tile) == view.region(here) &&
        (seat.is_foe(city.owner) || !view.player().stances[city.owner].embassy)) {
      nearest.offer({city.tile, city.owner}, -seat.distance(here, city.tile));
    }
  }
  const auto [city, owner] = nearest.choice;
  if (city && seat.distance(here, city) > 1 && seat.send(agent, city)) {
    return;
  }
  const bool acted = city && ((seat.is_foe(owner) && work_against(seat, realm, agent, city)) ||
                              act_by_either(seat, agent, Action::establish_embassy,
                                            Action::establish_embassy_stay, city));
  if (!acted) {
    seat.stand_by(agent);
  }
}

}  // namespace

void direct_workers(const Seat& seat, const Realm& realm) {
  for (const UnitId worker : realm.units[Job::worker]) {
    if (seat.is_ready(worker) && seat.view.needs_orders(worker)) {
      seat.give(game::AutoWork{worker});
    } else if (seat.is_due(worker, errand_review_period) && seat.is_ready(worker) &&
               seat.is_out_of_work(worker) && is_costly(seat, worker) &&
               2 * realm.count(Job::worker) > realm.town_count()) {
      seat.dismiss(worker);
    }
  }
}

void direct_scouts(const Seat& seat, const Realm& realm) {
  for (const UnitId scout : realm.units[Job::scout]) {
    if (!seat.wants_thought(scout, errand_review_period) || seat.explore(scout) ||
        !seat.is_ready(scout)) {
      continue;
    }
    if (!is_costly(seat, scout) || !seat.dismiss(scout)) {
      seat.stand_by(scout);
    }
  }
}

void shelter_leaders(const Seat& seat, const Realm& realm) {
  for (const UnitId leader : realm.units[Job::leader]) {
    if (seat.wants_thought(leader, errand_review_period) && !realm.towns.empty()) {
      retire_to_town(seat, realm, leader);
    }
  }
}

void direct_agents(const Seat& seat, const Realm& realm) {
  for (const UnitId agent : realm.units[Job::agent]) {
    if (seat.wants_thought(agent, errand_review_period)) {
      direct_agent(seat, realm, agent);
    }
  }
}

}  // namespace civrules::ai
