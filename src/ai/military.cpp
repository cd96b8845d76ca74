#include "ai/military.hpp"

#include <algorithm>
#include <tuple>

#include "ai/campaign.hpp"
#include "ai/tactics.hpp"

namespace civrules::ai {
namespace {

constexpr int garrison_review_period = 12;
/// The least chance at which a guard sallies, and at which any other unit attacks.
constexpr double sally_chance = 0.85;
constexpr double field_chance = 0.45;
/// In steps.
constexpr int relief_range = 6;
/// Until then spare soldiers look for huts and neighbours.
constexpr int age_of_discovery = 50;
/// The share of its hit points below which a soldier rests.
constexpr double wounded_share = 0.5;
/// So many beside a city storm it at worse odds, as no better day will come.
constexpr std::ptrdiff_t full_siege = 6;
constexpr double desperate_daring = 1.6;

/// Keeps the best defenders in each town, and gives the soldiers who are left.
std::vector<UnitId> post_guards(const Seat& seat, Realm& realm) {
  std::vector<UnitId> soldiers = realm.units[Job::soldier];
  std::erase_if(soldiers, [&](UnitId unit) { return bool(seat.view.unit(unit).transport); });
  // The best at defending, and the worst at anything else, come first.
  std::ranges::sort(soldiers, {}, [&](UnitId unit) {
    return std::tuple(-seat.lore_of(unit).defense, seat.lore_of(unit).attack, unit);
  });

  std::vector<int> posted(realm.towns.size());
  std::vector<UnitId> spare;
  for (const UnitId unit : soldiers) {
    if (!seat.view.owns(unit)) {
      continue;
    }
    const Town* town = seat.has_order(unit) ? nullptr : realm.town_at(seat.tile_of(unit));
    int* count = town != nullptr ? &posted[town - realm.towns.data()] : nullptr;
    if (count == nullptr || (*count > 0 && *count >= realm.guards_wanted(*town))) {
      spare.push_back(unit);
      continue;
    }
    ++*count;
    if (town->threat > 0) {
      strike(seat, realm, unit, sally_chance);
    }
    if (seat.is_ready(unit)) {
      seat.dig_in(unit);
    }
  }
  return spare;
}

/// Storms every foe's city that has enough of the soldiers beside it.
void storm_cities(const Seat& seat, const std::vector<UnitId>& soldiers) {
  std::vector<TileId> cities;
  for (const UnitId unit : soldiers) {
    if (!seat.is_ready(unit) || seat.own_city_at(seat.tile_of(unit))) {
      continue;
    }
    for (const TileId next : seat.view.grid().neighbours(seat.tile_of(unit))) {
      const CityId city = seat.view.city_id_at(next);
      if (city && !seat.view.owns(city) && seat.is_foe(seat.view.city_at(next)->owner)) {
        cities.push_back(next);
      }
    }
  }
  std::ranges::sort(cities);
  for (auto city = cities.begin(); city != cities.end();) {
    const auto next = std::upper_bound(city, cities.end(), *city);
    storm(seat, soldiers, *city, next - city >= full_siege ? desperate_daring : 1);
    city = next;
  }
}

bool relieve_a_town(const Seat& seat, Realm& realm, UnitId unit) {
  const TileId here = seat.tile_of(unit);
  const int region = seat.view.region(here);
  const Town* needy = realm.nearest_town(here, [&](const Town& town) {
    const int guards = town.guards + town.guards_coming;
    return (guards == 0 || (town.threat > 0 && guards < realm.guards_wanted(town))) &&
           town.region == region && seat.distance(here, town.tile) <= relief_range;
  });
  if (needy == nullptr || !seat.send(unit, needy->tile)) {
    return false;
  }
  ++realm.town_at(needy->tile)->guards_coming;
  return true;
}

/// True if something nearer than a campaign keeps the soldier busy.
bool attend_to_duty(const Seat& seat, Realm& realm, UnitId unit) {
  strike(seat, realm, unit, field_chance);
  if (!seat.view.owns(unit) || seat.view.data(unit).order == game::StandingOrder::explore) {
    return true;
  }
  if (!seat.is_ready(unit) || seat.has_order(unit)) {
    return false;
  }
  if (seat.own_city_at(seat.tile_of(unit)) && realm.town_at(seat.tile_of(unit)) == nullptr) {
    seat.dig_in(unit);  // It has just taken the city.
    return true;
  }
  if (seat.view.unit(unit).hit_points < wounded_share * seat.view.type_of(unit).hit_points) {
    seat.dig_in(unit);
    return true;
  }
  return hunt(seat, realm, unit) || relieve_a_town(seat, realm, unit);
}

/// For a soldier with no war to fight.
void stand_down(const Seat& seat, const Realm& realm, UnitId unit) {
  if (!seat.wants_thought(unit, garrison_review_period)) {
    return;
  }
  const bool explores = seat.turn() < age_of_discovery || realm.towns.empty();
  if ((explores && seat.explore(unit)) || !seat.is_ready(unit)) {
    return;
  }
  const bool is_outdated = seat.view.unit(unit).home && seat.view.upgrade_of(unit);
  if (!is_outdated || !seat.dismiss(unit)) {
    retire_to_town(seat, realm, unit);
  }
}

void lead_armies(const Seat& seat, const Realm& realm, std::vector<UnitId> soldiers) {
  const auto region_of = [&](UnitId unit) { return seat.view.region(seat.tile_of(unit)); };
  while (true) {
    std::erase_if(soldiers, [&](UnitId unit) { return !seat.view.owns(unit); });
    if (soldiers.empty()) {
      return;
    }
    const int region = region_of(soldiers.front());
    const auto first = std::stable_partition(
        soldiers.begin(), soldiers.end(), [&](UnitId unit) { return region_of(unit) != region; });
    const std::span<const UnitId> army(first, soldiers.end());
    if (!lead_army(seat, realm, army)) {
      for (const UnitId unit : army) {
        stand_down(seat, realm, unit);
      }
    }
    soldiers.erase(first, soldiers.end());
  }
}

}  // namespace

void direct_military(const Seat& seat, Realm& realm) {
  std::vector<UnitId> spare = post_guards(seat, realm);
  storm_cities(seat, spare);
  std::erase_if(spare, [&](UnitId unit) { return attend_to_duty(seat, realm, unit); });
  lead_armies(seat, realm, std::move(spare));

  for (const UnitId unit : realm.units[Job::other]) {
    strike(seat, realm, unit, field_chance);
    if (seat.wants_thought(unit, garrison_review_period)) {
      retire_to_town(seat, realm, unit);
    }
  }
}

}  // namespace civrules::ai
