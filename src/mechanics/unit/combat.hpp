#pragma once

#include "mechanics/fog/observer.hpp"
#include "messages/obstacles.hpp"

// The odds of a fight, and who may fight whom.

namespace civrules {

/// One side of a fight: a unit, or a hypothetical one for planning.
struct Combatant {
  PlayerId owner;
  UnitTypeId type;
  TileId tile;
  int veteran = 0;
  int hit_points = 1;
  int moves = 0;
  bool fortified = false;
  /// Nothing for a hypothetical unit.
  UnitId unit;
  /// The action by which it attacks.
  ActionId action = id_of(Action::attack);
};
Combatant combatant_of(const GameFacts& game, UnitId unit);

/// The strengths of both sides in a fight, and its odds. An unmodified attack or defence of 1 is a
/// power of 10.
struct CombatOdds {
  int attack_power = 0;
  int defense_power = 0;
  int attacker_firepower = 1;
  int defender_firepower = 1;
  /// The attacker's chance of winning, from 0 to 1.
  double win_chance = 0;
};

/// The two sides need not be adjacent, at war or able to fight each other, but the observer must
/// know their tiles. A bonus that the observer cannot know of is left out.
CombatOdds combat_odds(const FogObserver& observer, const Combatant& attacker,
                       const Combatant& defender);
CombatOdds combat_odds(const FogObserver& observer, UnitId attacker, UnitId defender);

/// What the extras on the tile add to a class's defence, in percent.
int extras_defense_pct(const FogObserver& observer, UnitClassId unit_class, TileId tile);
/// Whether the unit type can fortify, by the flags of Freeciv 3.0.
bool can_fortify(const Ruleset& rules, UnitTypeId type);
/// False if the defender is Unreachable for this attacker, as an aircraft in flight may be.
bool is_reachable(const FogObserver& observer, UnitId attacker, UnitId defender, ActionId action);
/// Whether all units on the tile die with their defender.
bool has_stack_death(const GameFacts& game, TileId tile);
/// What forbids attacking the units on the tile, apart from enablers and distance.
std::optional<Obstacle> attack_obstacle(const FogObserver& observer, UnitId attacker, TileId tile,
                                        ActionId action = id_of(Action::attack));
/// The unit that would defend the tile, among those that the observer sees; or nothing.
UnitId best_defender(const FogObserver& observer, UnitId attacker, TileId tile,
                     ActionId action = id_of(Action::attack));

/// The part of attack_obstacle() that is not about diplomacy.
std::optional<Obstacle> reach_obstacle(const FogObserver& observer, UnitId attacker, TileId tile,
                                       ActionId action);
/// How many rounds the unit bombards for.
int bombard_rounds(const GameFacts& game, UnitId unit);
bool is_barbarian_leader(const GameFacts& game, UnitId unit);

}  // namespace civrules
