#pragma once

#include "game/observer.hpp"
#include "game/refusal.hpp"

// The odds of a fight, and who may fight whom. fight.hpp rolls the dice.

namespace civrules::game {

/// One side of a fight: a unit, or one that is only imagined.
struct Fighter {
  PlayerId owner;
  UnitTypeId type;
  TileId tile;
  int veteran = 0;
  int hit_points = 1;
  int moves = 0;
  bool fortified = false;
  /// Nothing for an imagined one.
  UnitId unit;
};
Fighter fighter_of(const Game& game, UnitId unit);

/// A plain strength of 1 is a power of 10.
struct Matchup {
  int attack_power = 0;
  int defense_power = 0;
  int attacker_firepower = 1;
  int defender_firepower = 1;
  /// The attacker's, from 0 to 1.
  double win_chance = 0;
};

/// The two need not be adjacent, at war or able to fight each other, but their tiles are known.
/// A bonus that the observer cannot know of is left out.
Matchup matchup(const Observer& observer, const Fighter& attacker, const Fighter& defender);
Matchup matchup(const Observer& observer, UnitId attacker, UnitId defender);

/// What the extras on the tile add to a class's defence, in percent.
int extras_defense_pct(const Observer& observer, UnitClassId unit_class, TileId tile);
/// By the flags of Freeciv 3.0.
bool can_fortify(const Ruleset& rules, UnitTypeId type);
bool is_reachable(const Game& game, UnitId attacker, UnitId defender);
/// Whether all units on the tile die with their defender.
bool has_stack_death(const Game& game, TileId tile);
/// What forbids attacking the units on the tile, enablers and distance aside.
Obstacle attack_obstacle(const Observer& observer, UnitId attacker, TileId tile);
/// Who would defend the tile, among those that the observer sees; or nothing.
UnitId best_defender(const Observer& observer, UnitId attacker, TileId tile);

}  // namespace civrules::game
