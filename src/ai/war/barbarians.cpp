#include "ai/war/barbarians.hpp"

#include "ai/assessment/unit_types.hpp"
#include "ai/units/landings.hpp"
#include "ai/war/assault.hpp"
#include "ai/war/field_works.hpp"
#include "ai/war/siege_estimate.hpp"
#include "ai/war/strikes.hpp"
#include "base/hash.hpp"

namespace civrules::ai {
namespace {

constexpr double least_raiding_chance = 0.25;
/// See assault_cities().
constexpr double barbarian_boldness = 3;
/// An animal takes a step once in so many turns.
constexpr int roaming_period = 3;
constexpr int shore_range = 5;

void roam(const ActingPlayer& player, UnitId unit) {
  const std::span<const TileId> around = player.view.grid().neighbours(player.tile_of(unit));
  if (around.empty()) {
    return;
  }
  const std::uint64_t key = mix(unit.index(), static_cast<std::uint64_t>(player.turn()));
  const TileId to = around[player.stable_random(key, static_cast<int>(around.size()))];
  if (player.view.can_step(unit, to)) {
    player.submit(game::Move{unit, to});
  }
}

void play_animals(const ActingPlayer& player) {
  const game::View& view = player.view;
  for (const UnitId animal : copy_of(view.player().units)) {
    if (!player.is_ready(animal)) {
      continue;
    }
    for (const TileId next : view.grid().neighbours(player.tile_of(animal))) {
      const auto odds = view.has_stranger(next) ? view.odds(animal, next) : std::nullopt;
      if (odds && odds->win_chance >= least_raiding_chance &&
          player.submit(game::Move{animal, next})) {
        break;
      }
    }
    if (player.is_ready(animal) && player.is_due(animal, roaming_period)) {
      roam(player, animal);
    }
  }
}

TileId city_to_raid(const ActingPlayer& player, TileId from) {
  const KnownCity* city = best_target_city(player, from);
  return city != nullptr ? city->tile : TileId();
}

TileId nearest_land(const ActingPlayer& player, TileId from) {
  for (const TileId tile : player.view.grid().within(from, shore_range)) {
    if (player.view.region(tile) > 0) {
      return tile;
    }
  }
  return {};
}

void sail(const ActingPlayer& player, UnitId boat) {
  if (player.view.unit(boat).cargo.empty()) {
    player.disband(boat);
    return;
  }
  const TileId city = city_to_raid(player, player.tile_of(boat));
  const TileId land = nearest_land(player, player.tile_of(boat));
  const auto land_near = [&](TileId tile) {
    return tile && land_at(player, boat, best_attack_landing(player, boat, tile));
  };
  if (!land_near(city) && !land_near(land)) {
    roam(player, boat);
  }
}

void raid(const ActingPlayer& player, const EmpireSurvey& empire, UnitId raider) {
  const game::View& view = player.view;
  fight_in_the_field(player, empire, raider, {least_raiding_chance});
  if (!player.is_ready(raider) || view.unit(raider).transport || player.destination(raider)) {
    return;
  }
  const TileId here = player.tile_of(raider);
  if (player.own_city_at(here) && view.units_at(here).size() == 1) {
    player.fortify(raider);
    return;
  }
  const TileId city = city_to_raid(player, here);
  if (city && player.distance(here, city) == 1) {
    pillage(player, raider);
    return;
  }
  const bool marches = city && view.region(city) == view.region(here) && player.send(raider, city);
  if (!marches && player.view.owns(raider) && !player.has_order(raider) &&
      !player.explore(raider) && player.is_ready(raider)) {
    roam(player, raider);
  }
}

/// A leader can be captured for a ransom, so it stays with the soldiers.
void follow_soldiers(const ActingPlayer& player, const EmpireSurvey& empire, UnitId leader) {
  const TileId here = player.tile_of(leader);
  BestChoice<TileId> nearest{-shore_range};
  for (const UnitId raider : empire.units[UnitCategory::soldier]) {
    if (player.view.owns(raider) && !player.view.unit(raider).transport) {
      nearest.offer(player.tile_of(raider), -player.distance(here, player.tile_of(raider)));
    }
  }
  if (nearest.choice) {
    player.send(leader, nearest.choice);
  }
}

}  // namespace

void play_barbarians(const ActingPlayer& player) {
  const game::View& view = player.view;
  if (view.player().barbarian == BarbarianKind::animal) {
    play_animals(player);
    return;
  }
  const EmpireSurvey empire(player);
  for (const SurveyedCity& city : empire.cities) {
    const UnitTypeId type = best_unit_type(player, UnitPurpose::attack, city.id);
    if (type && view.data(city.id).production != BuildItem(type)) {
      player.submit(game::SetProduction{city.id, type});
    }
  }
  for (const UnitId boat : empire.units[UnitCategory::ferry]) {
    if (view.owns(boat) && !player.has_order(boat)) {
      sail(player, boat);
    }
  }
  assault_cities(player, empire, empire.units[UnitCategory::soldier], barbarian_boldness);
  for (const UnitCategory category : {UnitCategory::soldier, UnitCategory::warship,
                                      UnitCategory::aircraft, UnitCategory::other}) {
    for (const UnitId raider : empire.units[category]) {
      raid(player, empire, raider);
    }
  }
  for (const UnitId leader : empire.units[UnitCategory::leader]) {
    if (player.is_ready(leader) && !view.unit(leader).transport) {
      follow_soldiers(player, empire, leader);
    }
  }
}

}  // namespace civrules::ai
