#include "ai/tactics.hpp"

#include <algorithm>

#include "ai/arms.hpp"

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
constexpr int most_strikes = 8;

/// In shields: all that dies with the tile's defender.
double stake_at(const Seat& seat, const Realm& realm, TileId tile) {
  double stake = 0;
  for (const game::SeenUnit& foe : realm.foes) {
    if (foe.tile == tile) {
      stake += seat.rules.unit_types[foe.type].build_cost;
    }
  }
  return stake;
}

TileId best_victim(const Seat& seat, const Realm& realm, UnitId unit, double least_chance) {
  const game::View& view = seat.view;
  Best<TileId> best{0};
  for (const game::SeenUnit& foe : realm.foes) {
    if (seat.distance(seat.tile_of(unit), foe.tile) != 1) {
      continue;
    }
    const std::optional<CombatOdds> odds = view.odds(unit, foe.tile);
    if (odds && odds->win_chance >= least_chance) {
      best.offer(foe.tile, odds->win_chance * stake_at(seat, realm, foe.tile) -
                               (1 - odds->win_chance) * view.type_of(unit).build_cost);
    }
  }
  return best.choice;
}

bool is_held_by_foe(const Seat& seat, TileId tile) {
  const std::optional<KnownCity> city = seat.view.city_at(tile);
  return city && seat.is_foe(city->owner);
}

}  // namespace

void strike(const Seat& seat, const Realm& realm, UnitId unit, double least_chance) {
  for (int blow = 0; blow < most_strikes && seat.is_ready(unit) && seat.lore_of(unit).attack > 0;
       ++blow) {
    const TileId victim = best_victim(seat, realm, unit, least_chance);
    if (!victim || !seat.give(game::Move{unit, victim})) {
      return;
    }
  }
}

bool hunt(const Seat& seat, const Realm& realm, UnitId unit) {
  const game::View& view = seat.view;
  const TileId here = seat.tile_of(unit);
  Best<TileId> nearest;
  for (const game::SeenUnit& foe : realm.foes) {
    const int distance = seat.distance(here, foe.tile);
    if (distance > 1 && distance <= hunting_range && view.region(foe.tile) == view.region(here)) {
      const std::optional<CombatOdds> odds = view.odds(unit, foe.tile);
      if (odds && odds->win_chance >= hunting_chance) {
        nearest.offer(foe.tile, -distance);
      }
    }
  }
  if (!nearest.choice || !seat.send(unit, nearest.choice)) {
    return false;
  }
  strike(seat, realm, unit, hunting_chance);
  return true;
}

double force_of(const Seat& seat, UnitId unit) {
  const Unit& facts = seat.view.unit(unit);
  const UnitType& type = seat.view.type_of(unit);
  return seat.lore_of(unit).attack * facts.hit_points / type.hit_points *
         type.veteran_levels[facts.veteran].power_pct / 100;
}

double force_to_take(const Seat& seat, UnitId attacker, TileId city) {
  const game::View& view = seat.view;
  const std::optional<KnownCity> known = view.city_at(city);
  if (!known || (!known->occupied && view.sees(city))) {
    return 0;
  }
  const UnitTypeId usual = best_type(seat, Purpose::defend);
  const UnitTypeId type = usual ? usual : view.unit(attacker).type;
  const int hit_points = seat.rules.unit_types[type].hit_points;
  const CombatOdds odds =
      view.odds(view.combatant(attacker),
                {.owner = known->owner, .type = type, .tile = city, .hit_points = hit_points});
  return odds.defense_power / power_scale * hit_points * odds.defender_firepower *
         (usual_defenders + known->size / citizens_per_defender);
}

void storm(const Seat& seat, std::span<const UnitId> units, TileId city, double daring) {
  std::vector<UnitId> party;
  double force = 0;
  for (const UnitId unit : units) {
    if (seat.is_ready(unit) && seat.distance(seat.tile_of(unit), city) == 1) {
      party.push_back(unit);
      force += force_of(seat, unit);
    }
  }
  if (party.empty() || force * daring < force_to_take(seat, party.front(), city)) {
    return;
  }
  // The strongest wear the best defenders down, and the weakest are left to walk in.
  std::ranges::stable_sort(party, std::greater(),
                           [&](UnitId unit) { return force_of(seat, unit); });
  for (const UnitId unit : party) {
    for (int blow = 0; blow < most_strikes && seat.is_ready(unit); ++blow) {
      if (!is_held_by_foe(seat, city) || !seat.give(game::Move{unit, city})) {
        break;
      }
    }
  }
}

}  // namespace civrules::ai
