#include "ai/units/tactics.hpp"

#include <algorithm>

#include "ai/assessment/unit_types.hpp"

namespace civrules::ai {
namespace {

constexpr int hunting_range = 3;
constexpr double hunting_chance = 0.65;
/// How many defenders a city is taken to hold: this many, and one more for so many citizens.
constexpr double usual_defenders = 1.2;
constexpr double citizens_per_defender = 8;
/// Combat powers are ten times the strengths that a ruleset gives.
constexpr double power_scale = 10;
/// Ends a run of attacks in a ruleset where they cost no moves.
constexpr int most_attacks = 8;

/// The build cost of all the enemy units on the tile, which die with its defender.
double shields_at_stake(const ActingPlayer& player, const EmpireSurvey& empire, TileId tile) {
  double stake = 0;
  for (const game::SeenUnit& foe : empire.foes) {
    if (foe.tile == tile) {
      stake += player.rules.unit_types[foe.type].build_cost;
    }
  }
  return stake;
}

TileId best_attack_target(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit,
                          double least_chance) {
  const game::View& view = player.view;
  BestChoice<TileId> best{0};
  for (const game::SeenUnit& foe : empire.foes) {
    if (player.distance(player.tile_of(unit), foe.tile) != 1) {
      continue;
    }
    const std::optional<CombatOdds> odds = view.odds(unit, foe.tile);
    if (odds && odds->win_chance >= least_chance) {
      best.offer(foe.tile, odds->win_chance * shields_at_stake(player, empire, foe.tile) -
                               (1 - odds->win_chance) * view.type_of(unit).build_cost);
    }
  }
  return best.choice;
}

bool is_held_by_foe(const ActingPlayer& player, TileId tile) {
  const std::optional<KnownCity> city = player.view.city_at(tile);
  return city && player.is_foe(city->owner);
}

}  // namespace

void attack_adjacent(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit,
                     double least_chance) {
  for (int attack = 0;
       attack < most_attacks && player.is_ready(unit) && player.profile_of(unit).attack > 0;
       ++attack) {
    const TileId target = best_attack_target(player, empire, unit, least_chance);
    if (!target || !player.submit(game::Move{unit, target})) {
      return;
    }
  }
}

bool attack_nearby(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit) {
  const game::View& view = player.view;
  const TileId here = player.tile_of(unit);
  BestChoice<TileId> nearest;
  for (const game::SeenUnit& foe : empire.foes) {
    const int distance = player.distance(here, foe.tile);
    if (distance > 1 && distance <= hunting_range && view.region(foe.tile) == view.region(here)) {
      const std::optional<CombatOdds> odds = view.odds(unit, foe.tile);
      if (odds && odds->win_chance >= hunting_chance) {
        nearest.offer(foe.tile, -distance);
      }
    }
  }
  if (!nearest.choice || !player.send(unit, nearest.choice)) {
    return false;
  }
  attack_adjacent(player, empire, unit, hunting_chance);
  return true;
}

double force_of(const ActingPlayer& player, UnitId unit) {
  const Unit& facts = player.view.unit(unit);
  const UnitType& type = player.view.type_of(unit);
  return player.profile_of(unit).attack * facts.hit_points / type.hit_points *
         type.veteran_levels[facts.veteran].power_pct / 100;
}

double force_to_take(const ActingPlayer& player, UnitId attacker, TileId city) {
  const game::View& view = player.view;
  const std::optional<KnownCity> known = view.city_at(city);
  if (!known || (!known->occupied && view.sees(city))) {
    return 0;
  }
  const UnitTypeId usual = best_unit_type(player, UnitPurpose::defend);
  const UnitTypeId type = usual ? usual : view.unit(attacker).type;
  const int hit_points = player.rules.unit_types[type].hit_points;
  const CombatOdds odds =
      view.odds(view.combatant(attacker),
                {.owner = known->owner, .type = type, .tile = city, .hit_points = hit_points});
  return odds.defense_power / power_scale * hit_points * odds.defender_firepower *
         (usual_defenders + known->size / citizens_per_defender);
}

void assault_city(const ActingPlayer& player, std::span<const UnitId> units, TileId city,
                  double force_factor) {
  std::vector<UnitId> party;
  double force = 0;
  for (const UnitId unit : units) {
    if (player.is_ready(unit) && player.distance(player.tile_of(unit), city) == 1) {
      party.push_back(unit);
      force += force_of(player, unit);
    }
  }
  if (party.empty() || force * force_factor < force_to_take(player, party.front(), city)) {
    return;
  }
  // The strongest wear the best defenders down, and the weakest are left to walk in.
  std::ranges::stable_sort(party, std::greater(),
                           [&](UnitId unit) { return force_of(player, unit); });
  for (const UnitId unit : party) {
    for (int attack = 0; attack < most_attacks && player.is_ready(unit); ++attack) {
      if (!is_held_by_foe(player, city) || !player.submit(game::Move{unit, city})) {
        break;
      }
    }
  }
}

}  // namespace civrules::ai
