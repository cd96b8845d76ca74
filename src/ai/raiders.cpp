#include "ai/raiders.hpp"

#include "ai/arms.hpp"
#include "ai/campaign.hpp"
#include "ai/ferries.hpp"
#include "ai/tactics.hpp"
#include "base/hash.hpp"

namespace civrules::ai {
namespace {

constexpr double least_raiding_chance = 0.25;
/// See storm().
constexpr double raiders_daring = 3;
/// An animal takes a step once in so many turns.
constexpr int roaming_period = 3;
constexpr int shore_range = 5;

void roam(const Seat& seat, UnitId unit) {
  const std::span<const TileId> around = seat.view.grid().neighbours(seat.tile_of(unit));
  if (around.empty()) {
    return;
  }
  const std::uint64_t key = mix(unit.index(), static_cast<std::uint64_t>(seat.turn()));
  const TileId to = around[seat.whim(key, static_cast<int>(around.size()))];
  if (seat.view.can_step(unit, to)) {
    seat.give(game::Move{unit, to});
  }
}

void play_animals(const Seat& seat) {
  const game::View& view = seat.view;
  for (const UnitId animal : copy_of(view.player().units)) {
    if (!seat.is_ready(animal)) {
      continue;
    }
    for (const TileId next : view.grid().neighbours(seat.tile_of(animal))) {
      const auto odds = view.has_stranger(next) ? view.odds(animal, next) : std::nullopt;
      if (odds && odds->win_chance >= least_raiding_chance && seat.give(game::Move{animal, next})) {
        break;
      }
    }
    if (seat.is_ready(animal) && seat.is_due(animal, roaming_period)) {
      roam(seat, animal);
    }
  }
}

TileId nearest_land(const Seat& seat, TileId from) {
  for (const TileId tile : seat.view.grid().within(from, shore_range)) {
    if (seat.view.region(tile) > 0) {
      return tile;
    }
  }
  return {};
}

void sail(const Seat& seat, UnitId boat) {
  if (seat.view.unit(boat).cargo.empty()) {
    seat.dismiss(boat);
    return;
  }
  const TileId city = target_from(seat, seat.tile_of(boat));
  const TileId land = nearest_land(seat, seat.tile_of(boat));
  const auto land_near = [&](TileId tile) {
    return tile && land_at(seat, boat, beachhead(seat, boat, tile));
  };
  if (!land_near(city) && !land_near(land)) {
    roam(seat, boat);
  }
}

void raid(const Seat& seat, const Realm& realm, UnitId raider) {
  const game::View& view = seat.view;
  strike(seat, realm, raider, least_raiding_chance);
  if (!seat.is_ready(raider) || view.unit(raider).transport || seat.destination(raider)) {
    return;
  }
  const TileId here = seat.tile_of(raider);
  if (seat.own_city_at(here) && view.units_at(here).size() == 1) {
    seat.dig_in(raider);
    return;
  }
  const TileId city = target_from(seat, here);
  if (city && seat.distance(here, city) == 1) {
    storm(seat, realm.units[Job::soldier], city, raiders_daring);
    return;
  }
  const bool marches = city && view.region(city) == view.region(here) && seat.send(raider, city);
  if (!marches && !hunt(seat, realm, raider) && !seat.has_order(raider) && !seat.explore(raider) &&
      seat.is_ready(raider)) {
    roam(seat, raider);
  }
}

/// A leader is worth a ransom, and so keeps with the band.
void follow_band(const Seat& seat, const Realm& realm, UnitId leader) {
  const TileId here = seat.tile_of(leader);
  Best<TileId> nearest{-shore_range};
  for (const UnitId raider : realm.units[Job::soldier]) {
    if (seat.view.owns(raider) && !seat.view.unit(raider).transport) {
      nearest.offer(seat.tile_of(raider), -seat.distance(here, seat.tile_of(raider)));
    }
  }
  if (nearest.choice) {
    seat.send(leader, nearest.choice);
  }
}

}  // namespace

void play_raiders(const Seat& seat) {
  const game::View& view = seat.view;
  if (view.player().barbarian == BarbarianKind::animal) {
    play_animals(seat);
    return;
  }
  const Realm realm(seat);
  for (const Town& town : realm.towns) {
    const UnitTypeId type = best_type(seat, Purpose::attack, town.id);
    if (type && view.data(town.id).production != BuildItem(type)) {
      seat.give(game::SetProduction{town.id, type});
    }
  }
  for (const UnitId boat : realm.units[Job::ferry]) {
    if (view.owns(boat) && !seat.has_order(boat)) {
      sail(seat, boat);
    }
  }
  for (const Job job : {Job::soldier, Job::other}) {
    for (const UnitId raider : realm.units[job]) {
      raid(seat, realm, raider);
    }
  }
  for (const UnitId leader : realm.units[Job::leader]) {
    if (seat.is_ready(leader) && !view.unit(leader).transport) {
      follow_band(seat, realm, leader);
    }
  }
}

}  // namespace civrules::ai
