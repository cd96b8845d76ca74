#include "ai/arms.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// What each move beyond the first adds to an attacker.
constexpr double speed_bonus = 0.15;
/// What it adds to a skirmisher to cross any land as if by road.
constexpr double rough_ground_factor = 1.5;
/// In shields.
constexpr int citizen_price = 25;

Job job_for(Purpose purpose) {
  switch (purpose) {
    case Purpose::defend:
    case Purpose::police:
    case Purpose::attack:
    case Purpose::skirmish: return Job::soldier;
    case Purpose::found: return Job::founder;
    case Purpose::work: return Job::worker;
    case Purpose::scout: return Job::scout;
    case Purpose::carry: return Job::ferry;
    case Purpose::trade: return Job::caravan;
    case Purpose::spy: return Job::agent;
  }
  return Job::other;
}

UnitTypeId best_among(const Seat& seat, Job job, Purpose purpose, CityId city) {
  Best<UnitTypeId> best{0};
  for (const UnitTypeId type : seat.lore.types_for[job]) {
    const TechId tech = seat.rules.unit_types[type].tech_req;
    if (!seat.view.player().is_barbarian() && !seat.view.player().techs.contains(tech)) {
      continue;
    }
    const double merit = merit_of(seat, type, purpose);
    if (merit > best.score &&
        (city ? seat.view.can_build(city, type) : seat.view.can_build(type))) {
      best.offer(type, merit);
    }
  }
  return best.choice;
}

}  // namespace

bool keeps_to_coast(const UnitType& type) {
  return type.flags.contains(UnitFlag::coast_strict) || type.fuel > 0;
}

double merit_of(const Seat& seat, UnitTypeId type, Purpose purpose) {
  const UnitType& rules = seat.rules.unit_types[type];
  const Lore::UnitLore& lore = seat.lore.units[type];
  const bool founder_at_work = purpose == Purpose::work && lore.job == Job::founder &&
                               rules.flags.contains(UnitFlag::settlers);
  if (lore.job != job_for(purpose) && !founder_at_work) {
    return 0;
  }
  const double price = std::max(1, rules.build_cost + citizen_price * rules.pop_cost);
  switch (purpose) {
    // Strength counts twice: the stronger unit both wins and lives to fight again.
    case Purpose::defend:
      return rules.flags.contains(UnitFlag::bad_city_defender)
                 ? 0
                 : lore.defense * lore.defense / price;
    case Purpose::attack:
      return lore.attack * lore.attack * (1 + speed_bonus * (rules.move_rate - 1)) / price;
    case Purpose::skirmish:
      return lore.attack * lore.attack * lore.defense * rules.move_rate / price *
             (rules.flags.contains(UnitFlag::ig_ter) ? rough_ground_factor : 1);
    case Purpose::police: return lore.defense / (price * price);
    case Purpose::carry:
      return rules.transport_capacity * rules.move_rate / price * (keeps_to_coast(rules) ? 0.5 : 1);
    default: return rules.move_rate / price;
  }
}

UnitTypeId best_type(const Seat& seat, Purpose purpose, CityId city) {
  const UnitTypeId type = best_among(seat, job_for(purpose), purpose, city);
  // In some rulesets only those who found cities can work the land.
  return !type && purpose == Purpose::work ? best_among(seat, Job::founder, purpose, city) : type;
}

}  // namespace civrules::ai
