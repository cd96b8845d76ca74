#include "ai/units/military.hpp"

#include <algorithm>
#include <tuple>

#include "ai/units/attack_plan.hpp"
#include "ai/units/return_to_city.hpp"
#include "ai/units/tactics.hpp"

namespace civrules::ai {
namespace {

constexpr int garrison_review_period = 12;
/// The least chance of winning at which a city's guard attacks, and at which any other unit does.
constexpr double least_guard_attack_chance = 0.85;
constexpr double least_attack_chance = 0.45;
/// In steps.
constexpr int reinforcing_range = 6;
/// Until this turn, spare soldiers look for huts and neighbours.
constexpr int exploring_turns = 50;
/// The share of its hit points below which a soldier rests.
constexpr double wounded_share = 0.5;
/// This many soldiers beside a city assault it at worse odds, since waiting will not improve them.
constexpr std::ptrdiff_t full_siege = 6;
constexpr double full_siege_force_factor = 1.6;

/// Fortifies the best defenders in each city, and returns the remaining soldiers.
std::vector<UnitId> post_guards(const ActingPlayer& player, EmpireSurvey& empire) {
  std::vector<UnitId> soldiers = empire.units[UnitCategory::soldier];
  std::erase_if(soldiers, [&](UnitId unit) { return bool(player.view.unit(unit).transport); });
  // The best at defending, and the worst at anything else, come first.
  std::ranges::sort(soldiers, {}, [&](UnitId unit) {
    return std::tuple(-player.profile_of(unit).defense, player.profile_of(unit).attack, unit);
  });

  std::vector<int> posted(empire.cities.size());
  std::vector<UnitId> spare;
  for (const UnitId unit : soldiers) {
    if (!player.view.owns(unit)) {
      continue;
    }
    const SurveyedCity* city =
        player.has_order(unit) ? nullptr : empire.city_at(player.tile_of(unit));
    int* count = city != nullptr ? &posted[city - empire.cities.data()] : nullptr;
    if (count == nullptr || (*count > 0 && *count >= empire.guards_wanted(*city))) {
      spare.push_back(unit);
      continue;
    }
    ++*count;
    if (city->threat > 0) {
      attack_adjacent(player, empire, unit, least_guard_attack_chance);
    }
    if (player.is_ready(unit)) {
      player.fortify(unit);
    }
  }
  return spare;
}

/// Assaults every enemy city that has enough of the soldiers beside it.
void assault_cities(const ActingPlayer& player, const std::vector<UnitId>& soldiers) {
  std::vector<TileId> cities;
  for (const UnitId unit : soldiers) {
    if (!player.is_ready(unit) || player.own_city_at(player.tile_of(unit))) {
      continue;
    }
    for (const TileId next : player.view.grid().neighbours(player.tile_of(unit))) {
      const CityId city = player.view.city_id_at(next);
      if (city && !player.view.owns(city) && player.is_foe(player.view.city_at(next)->owner)) {
        cities.push_back(next);
      }
    }
  }
  std::ranges::sort(cities);
  for (auto city = cities.begin(); city != cities.end();) {
    const auto next = std::upper_bound(city, cities.end(), *city);
    assault_city(player, soldiers, *city, next - city >= full_siege ? full_siege_force_factor : 1);
    city = next;
  }
}

bool reinforce_a_city(const ActingPlayer& player, EmpireSurvey& empire, UnitId unit) {
  const TileId here = player.tile_of(unit);
  const int region = player.view.region(here);
  const SurveyedCity* needy = empire.nearest_city(here, [&](const SurveyedCity& city) {
    const int guards = city.guards + city.guards_coming;
    return (guards == 0 || (city.threat > 0 && guards < empire.guards_wanted(city))) &&
           city.region == region && player.distance(here, city.tile) <= reinforcing_range;
  });
  if (needy == nullptr || !player.send(unit, needy->tile)) {
    return false;
  }
  ++empire.city_at(needy->tile)->guards_coming;
  return true;
}

/// Lets the soldier fight nearby, heal or reinforce a city. True if it is not free to join an army.
bool handle_nearby_tasks(const ActingPlayer& player, EmpireSurvey& empire, UnitId unit) {
  attack_adjacent(player, empire, unit, least_attack_chance);
  if (!player.view.owns(unit) || player.view.data(unit).order == game::StandingOrder::explore) {
    return true;
  }
  if (!player.is_ready(unit) || player.has_order(unit)) {
    return false;
  }
  if (player.own_city_at(player.tile_of(unit)) && empire.city_at(player.tile_of(unit)) == nullptr) {
    player.fortify(unit);  // It has just taken the city.
    return true;
  }
  if (player.view.unit(unit).hit_points < wounded_share * player.view.type_of(unit).hit_points) {
    player.fortify(unit);
    return true;
  }
  return attack_nearby(player, empire, unit) || reinforce_a_city(player, empire, unit);
}

/// For a soldier with no war to fight.
void direct_idle_soldier(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit) {
  if (!player.needs_review(unit, garrison_review_period)) {
    return;
  }
  const bool explores = player.turn() < exploring_turns || empire.cities.empty();
  if ((explores && player.explore(unit)) || !player.is_ready(unit)) {
    return;
  }
  const bool is_outdated = player.view.unit(unit).home && player.view.upgrade_of(unit);
  if (!is_outdated || !player.disband(unit)) {
    return_to_city(player, empire, unit);
  }
}

void lead_armies(const ActingPlayer& player, const EmpireSurvey& empire,
                 std::vector<UnitId> soldiers) {
  const auto region_of = [&](UnitId unit) { return player.view.region(player.tile_of(unit)); };
  while (true) {
    std::erase_if(soldiers, [&](UnitId unit) { return !player.view.owns(unit); });
    if (soldiers.empty()) {
      return;
    }
    const int region = region_of(soldiers.front());
    const auto first = std::stable_partition(
        soldiers.begin(), soldiers.end(), [&](UnitId unit) { return region_of(unit) != region; });
    const std::span<const UnitId> army(first, soldiers.end());
    if (!lead_army(player, empire, army)) {
      for (const UnitId unit : army) {
        direct_idle_soldier(player, empire, unit);
      }
    }
    soldiers.erase(first, soldiers.end());
  }
}

}  // namespace

void direct_military(const ActingPlayer& player, EmpireSurvey& empire) {
  std::vector<UnitId> spare = post_guards(player, empire);
  assault_cities(player, spare);
  std::erase_if(spare, [&](UnitId unit) { return handle_nearby_tasks(player, empire, unit); });
  lead_armies(player, empire, std::move(spare));

  for (const UnitId unit : empire.units[UnitCategory::other]) {
    attack_adjacent(player, empire, unit, least_attack_chance);
    if (player.needs_review(unit, garrison_review_period)) {
      return_to_city(player, empire, unit);
    }
  }
}

}  // namespace civrules::ai
