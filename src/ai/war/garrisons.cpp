#include "ai/war/garrisons.hpp"

#include <algorithm>
#include <tuple>

#include "ai/war/strikes.hpp"

namespace civrules::ai {
namespace {

/// The least chance of winning at which a city's only guard attacks, and one of several.
constexpr double least_chance_of_lone_guard = 0.85;
constexpr double least_chance_of_guard = 0.6;
/// In steps.
constexpr int reinforcing_range = 6;
/// How many steps further a soldier is fetched from, for defending better than it attacks.
constexpr int steps_for_defender = 3;

int guards_lacking(const EmpireSurvey& empire, const SurveyedCity& city) {
  const int wanted = city.threat > 0 ? empire.guards_wanted(city) : 1;
  return wanted - city.guards;
}

UnitId nearest_reinforcement(const ActingPlayer& player, const SurveyedCity& city,
                             std::span<const UnitId> spare) {
  BestChoice<UnitId> best;
  for (const UnitId unit : spare) {
    const TileId here = player.tile_of(unit);
    const int steps = player.distance(here, city.tile);
    const bool is_defender = player.profile_of(unit).defense >= player.profile_of(unit).attack;
    // An attacker is not taken from its army for a city that is in no danger.
    if (steps > 0 && steps <= reinforcing_range && player.view.region(here) == city.region &&
        (is_defender || city.threat > 0 || !player.strategy().victim)) {
      best.offer(unit, (is_defender ? steps_for_defender : 0) - steps +
                           (player.destination(unit) == city.tile ? 2 : 0));
    }
  }
  return best.choice;
}

/// One aboard a ferry that waits in port is still free for other orders.
bool is_at_sea(const ActingPlayer& player, UnitId unit) {
  const UnitId ferry = player.view.unit(unit).transport;
  return ferry && (!player.own_city_at(player.tile_of(unit)) || !player.view.owns(ferry) ||
                   player.has_order(ferry));
}

void stand_guard(const ActingPlayer& player, const EmpireSurvey& empire, const SurveyedCity& city,
                 UnitId unit) {
  if (city.threat > 0 && player.skill.is_watchful) {
    const double least_chance =
        city.guards > 1 ? least_chance_of_guard : least_chance_of_lone_guard;
    fight_in_the_field(player, empire, unit, {least_chance, true});
  }
  if (player.is_ready(unit)) {
    player.fortify(unit);
  }
}

}  // namespace

std::vector<UnitId> post_guards(const ActingPlayer& player, EmpireSurvey& empire) {
  std::vector<UnitId> soldiers = empire.units[UnitCategory::soldier];
  std::erase_if(soldiers,
                [&](UnitId unit) { return !player.view.owns(unit) || is_at_sea(player, unit); });
  // The best at defending, and the worst at anything else, come first.
  std::ranges::sort(soldiers, {}, [&](UnitId unit) {
    const UnitProfile& profile = player.profile_of(unit);
    return std::tuple(profile.attack > profile.defense, -profile.defense, profile.attack, unit);
  });

  std::vector<int> posted(empire.cities.size());
  std::vector<UnitId> spare;
  for (const UnitId unit : soldiers) {
    if (!player.view.owns(unit)) {
      continue;
    }
    const SurveyedCity* city = player.has_order(unit) || player.view.unit(unit).transport
                                   ? nullptr
                                   : empire.city_at(player.tile_of(unit));
    int* count = city != nullptr ? &posted[city - empire.cities.data()] : nullptr;
    // A siege unit adds little to a garrison, and can strike from inside as well when it is spare.
    const bool is_attacker = player.profile_of(unit).attack > 2 * player.profile_of(unit).defense;
    if (count == nullptr || *count >= (is_attacker ? 1 : empire.guards_wanted(*city))) {
      spare.push_back(unit);
      continue;
    }
    ++*count;
    stand_guard(player, empire, *city, unit);
  }
  return spare;
}

void reinforce_cities(const ActingPlayer& player, EmpireSurvey& empire,
                      std::vector<UnitId>& spare) {
  for (const SurveyedCity& city : empire.cities) {
    for (int lacking = guards_lacking(empire, city); lacking > 0; --lacking) {
      std::erase_if(spare, [&](UnitId unit) { return !player.view.owns(unit); });
      const UnitId unit = nearest_reinforcement(player, city, spare);
      if (!unit || !(player.destination(unit) == city.tile || player.send(unit, city.tile))) {
        break;
      }
      std::erase(spare, unit);
    }
  }
}

}  // namespace civrules::ai
