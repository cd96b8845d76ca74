#include "ai/war/military.hpp"

#include <algorithm>

#include "ai/units/return_to_city.hpp"
#include "ai/war/aircraft.hpp"
#include "ai/war/armies.hpp"
#include "ai/war/assault.hpp"
#include "ai/war/garrisons.hpp"
#include "ai/war/strikes.hpp"
#include "ai/war/warships.hpp"

namespace civrules::ai {
namespace {

constexpr int idle_review_period = 12;
constexpr double least_attack_chance = 0.55;
/// Until this turn, spare soldiers look for huts and neighbours.
constexpr int exploring_turns = 50;
/// The share of its hit points below which a soldier goes to rest, and at which it is fit again.
constexpr double wounded_share = 0.6;
constexpr double healed_share = 0.8;
/// In steps.
constexpr int furthest_rest = 3;
/// A defender is outdated once its successor is so many times as strong.
constexpr double outdated_ratio = 2.2;

void drop_into_empty_cities(const ActingPlayer& player, std::span<const UnitId> soldiers) {
  for (const UnitId unit : soldiers) {
    if (!player.is_ready(unit) || player.view.type_of(unit).paradrop_range == 0) {
      continue;
    }
    for (const KnownCity& city : player.view.known_cities()) {
      if (player.is_foe(city.owner) && !city.occupied && player.view.sees(city.tile) &&
          player.act(unit, Action::paradrop_unit, {city.tile})) {
        break;
      }
    }
  }
}

void fight(const ActingPlayer& player, const EmpireSurvey& empire, std::vector<UnitId> fighters) {
  drop_into_empty_cities(player, fighters);
  for (const UnitCategory category : {UnitCategory::warship, UnitCategory::aircraft,
                                      UnitCategory::missile, UnitCategory::other}) {
    std::ranges::copy(empire.units[category], std::back_inserter(fighters));
  }
  assault_cities(player, empire, fighters);
  std::erase_if(fighters, [&](UnitId unit) { return !player.is_ready(unit); });
  std::ranges::stable_sort(fighters, std::greater(),
                           [&](UnitId unit) { return player.profile_of(unit).attack; });
  for (const UnitId unit : fighters) {
    fight_in_the_field(player, empire, unit, {least_attack_chance, !player.skill.is_watchful});
  }
}

/// Whether a spare soldier is so outdated that its shields are better spent on something else.
bool is_worth_disbanding(const ActingPlayer& player, EmpireSurvey& empire, UnitId unit) {
  if (!player.is_ready(unit) || !player.view.unit(unit).home || player.view.unit(unit).transport ||
      empire.city_at(player.tile_of(unit))->threat > 0) {
    return false;
  }
  const UnitTypeId successor = player.view.upgrade_of(unit);
  const auto strength = [](const UnitProfile& of) { return std::max(of.attack, of.defense); };
  return successor && player.profile_of(unit).attack <= player.profile_of(unit).defense &&
         strength(player.analysis.units[successor]) >=
             outdated_ratio * strength(player.profile_of(unit));
}

/// Lets a soldier heal, hold the city that it has just taken, or go on exploring. True if it is not
/// free to join an army.
bool is_kept_busy(const ActingPlayer& player, EmpireSurvey& empire, UnitId unit) {
  if (!player.view.owns(unit)) {
    return true;
  }
  const TileId here = player.tile_of(unit);
  const bool is_inside = static_cast<bool>(player.own_city_at(here));
  if (player.view.data(unit).order == game::StandingOrder::explore) {
    return player.turn() < exploring_turns || !player.strategy().victim;
  }
  if (is_inside && empire.city_at(here) == nullptr) {
    player.fortify(unit);
    return true;
  }
  if (is_inside && is_worth_disbanding(player, empire, unit) && player.disband(unit)) {
    return true;
  }
  if (player.health_of(unit) >= (is_inside ? healed_share : wounded_share)) {
    return false;
  }
  const SurveyedCity* refuge = empire.nearest_city(here, [&](const SurveyedCity& city) {
    return city.region == player.view.region(here) &&
           player.distance(here, city.tile) <= furthest_rest;
  });
  if (player.is_ready(unit) && (refuge == nullptr || !player.send(unit, refuge->tile))) {
    player.fortify(unit);
  }
  return true;
}

/// Whether the player is at war with somebody whose cities it has yet to find.
bool seeks_a_foe(const ActingPlayer& player) {
  return std::ranges::any_of(player.strategy().rivals, [&](const Rival& rival) {
    return !rival.distance && player.is_foe(rival.id);
  });
}

/// For a soldier with no war to fight.
void direct_idle_soldier(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit) {
  if (player.view.owns(unit) && player.view.unit(unit).transport) {
    player.submit(game::Unload{unit});
  }
  // Armies are reviewed only on some turns, so a soldier's own turn might never come.
  if (!player.is_ready(unit) || player.has_order(unit) ||
      !(player.needs_review(unit, idle_review_period) ||
        (player.turn() + unit.value()) % idle_review_period == 1)) {
    return;
  }
  const bool explores =
      player.turn() < exploring_turns || empire.cities.empty() || seeks_a_foe(player);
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
    for (const UnitId unit : lead_army(player, empire, {first, soldiers.end()})) {
      direct_idle_soldier(player, empire, unit);
    }
    soldiers.erase(first, soldiers.end());
  }
}

}  // namespace

void direct_military(const ActingPlayer& player, EmpireSurvey& empire) {
  std::vector<UnitId> spare = post_guards(player, empire);
  fight(player, empire, spare);
  std::erase_if(spare, [&](UnitId unit) { return is_kept_busy(player, empire, unit); });
  reinforce_cities(player, empire, spare);
  lead_armies(player, empire, std::move(spare));
  direct_warships(player, empire);
  direct_aircraft(player, empire);
  for (const UnitId unit : empire.units[UnitCategory::other]) {
    if (player.needs_review(unit, idle_review_period)) {
      return_to_city(player, empire, unit);
    }
  }
}

}  // namespace civrules::ai
