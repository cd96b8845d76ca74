#include "ai/assessment/unit_types.hpp"

#include <algorithm>

#include "ai/best_choice.hpp"

namespace civrules::ai {
namespace {

/// What each move beyond the first adds to an attacker.
constexpr double speed_bonus = 0.3;
/// The factor for a skirmisher that crosses any land as if by road, or drops from the air.
constexpr double rough_ground_factor = 1.5;
/// What a citizen that a unit takes from its city counts for, in shields.
constexpr int citizen_price = 25;

UnitCategory category_for(UnitPurpose purpose) {
  switch (purpose) {
    case UnitPurpose::defend:
    case UnitPurpose::police:
    case UnitPurpose::attack:
    case UnitPurpose::bombard:
    case UnitPurpose::skirmish: return UnitCategory::soldier;
    case UnitPurpose::found: return UnitCategory::founder;
    case UnitPurpose::work: return UnitCategory::worker;
    case UnitPurpose::scout: return UnitCategory::scout;
    case UnitPurpose::carry: return UnitCategory::ferry;
    case UnitPurpose::trade: return UnitCategory::caravan;
    case UnitPurpose::spy: return UnitCategory::agent;
    case UnitPurpose::sea_fight: return UnitCategory::warship;
    case UnitPurpose::air_strike: return UnitCategory::aircraft;
    case UnitPurpose::missile_strike: return UnitCategory::missile;
  }
  return UnitCategory::other;
}

UnitTypeId best_among(const ActingPlayer& player, UnitCategory category, UnitPurpose purpose,
                      CityId city, const std::function<double(UnitTypeId)>& adjust) {
  BestChoice<UnitTypeId> best{0};
  for (const UnitTypeId type : player.analysis.types_in[category]) {
    const TechId tech = player.rules.unit_types[type].tech_req;
    if (!player.view.player().is_barbarian() && !player.view.player().techs.contains(tech)) {
      continue;
    }
    const double merit = merit_of(player, type, purpose) * (adjust ? adjust(type) : 1);
    if (merit > best.score &&
        (city ? player.view.can_build(city, type) : player.view.can_build(type))) {
      best.offer(type, merit);
    }
  }
  return best.choice;
}

}  // namespace

bool keeps_to_coast(const UnitType& type) {
  return type.flags.contains(UnitFlag::coast_strict) || type.fuel > 0;
}

bool kills_citizens(const ActingPlayer& player, UnitTypeId type) {
  return player.view.settings().is_on(Setting::killcitizen) &&
         player.rules.class_of(type).flags.contains(UnitClassFlag::kill_citizen);
}

double merit_of(const ActingPlayer& player, UnitTypeId type, UnitPurpose purpose) {
  const UnitType& rules = player.rules.unit_types[type];
  const UnitProfile& profile = player.analysis.units[type];
  const bool founder_at_work = purpose == UnitPurpose::work &&
                               profile.category == UnitCategory::founder &&
                               rules.flags.contains(UnitFlag::settlers);
  if (profile.category != category_for(purpose) && !founder_at_work) {
    return 0;
  }
  const double price = std::max(1, rules.build_cost + citizen_price * rules.pop_cost);
  const double attack = profile.only_wounds ? 0 : profile.attack;
  switch (purpose) {
    // Strength is squared: the stronger unit both wins and lives to fight again.
    case UnitPurpose::defend:
      return rules.flags.contains(UnitFlag::bad_city_defender)
                 ? 0
                 : profile.defense * profile.defense / price;
    case UnitPurpose::attack:
      return profile.mobility * attack * attack * (1 + speed_bonus * (rules.move_rate - 1)) / price;
    case UnitPurpose::skirmish:
      return profile.mobility * attack * attack * profile.defense * rules.move_rate / price *
             (rules.flags.contains(UnitFlag::ig_ter) || rules.paradrop_range > 0
                  ? rough_ground_factor
                  : 1);
    case UnitPurpose::bombard:
      return profile.only_wounds && !kills_citizens(player, type)
                 ? profile.mobility * rules.attack * rules.firepower * rules.bombard_rate / price
                 : 0;
    case UnitPurpose::sea_fight:
    case UnitPurpose::air_strike: return attack * attack * (1 + profile.defense / 100) / price;
    case UnitPurpose::missile_strike:  // A nuclear weapon is a last resort.
      return !profile.is_nuclear ? attack / price : (player.strategy().front_runner ? price : 0);
    case UnitPurpose::police: return profile.defense / (price * price);
    case UnitPurpose::carry:
      return rules.transport_capacity * rules.move_rate / price * (keeps_to_coast(rules) ? 0.5 : 1);
    default: return rules.move_rate / price;
  }
}

UnitTypeId best_unit_type(const ActingPlayer& player, UnitPurpose purpose, CityId city,
                          const std::function<double(UnitTypeId)>& adjust) {
  const UnitTypeId type = best_among(player, category_for(purpose), purpose, city, adjust);
  // In some rulesets only founders can improve terrain.
  return !type && purpose == UnitPurpose::work
             ? best_among(player, UnitCategory::founder, purpose, city, adjust)
             : type;
}

}  // namespace civrules::ai
