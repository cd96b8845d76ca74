#pragma once

#include "game/observer.hpp"
#include "game/refusal.hpp"

// What a step costs, and what forbids it. travel.hpp takes it.

namespace civrules::game {

/// A unit's fragments in a turn.
int move_rate(const Observer& observer, UnitId unit);
int move_rate(const Observer& observer, PlayerId owner, UnitTypeId type, TileId tile, int veteran,
              int hit_points);

/// One end of a step, as it is or as a player remembers it.
struct Footing {
  TileId tile;
  const Ground* ground = nullptr;
  PlayerId owner;
  bool has_city = false;
};

/// The cost of steps for one player's units of one type.
class StepCosts {
 public:
  /// What a step costs that takes all the moves that are left.
  static constexpr int all_moves = -1;

  StepCosts(const Observer& observer, PlayerId owner, UnitTypeId type);
  /// In fragments, between adjacent tiles.
  int operator()(const Footing& from, const Footing& to) const;
  /// Those that the unit can use.
  const ExtraSet& roads() const { return *roads_; }

 private:
  int cheapest_road(const Footing& from, const Footing& to, int cost) const;

  Observer observer_;
  PlayerId owner_;
  UnitClassId class_;
  const ExtraSet* roads_;
  bool ignores_terrain_;
  bool terrain_speed_;
  bool lands_slowly_;
};

/// In fragments, as if the unit stood on `from`. The step need not be legal, and the cost may be
/// more than the unit has left.
int step_cost(const Game& game, UnitId unit, TileId from, TileId to);

/// What forbids the step to an adjacent tile, moves aside. A conqueror may enter an enemy's city.
Obstacle step_obstacle(const Observer& observer, UnitId unit, TileId to, bool conquering = false);
/// Whether the tile is the territory of a player at peace, which a military unit may not enter.
bool is_closed_border(const Game& game, PlayerId mover, UnitTypeId type, PlayerId tile_owner);
bool obeys_zones_of_control(const Ruleset& rules, UnitTypeId type);
/// Whether a stranger's zone of control covers the tile.
bool is_contested(const Observer& observer, PlayerId player, TileId tile);

bool has_stranger(const Observer& observer, PlayerId player, TileId tile);
/// No unit or city there is a stranger's.
bool is_friendly(const Observer& observer, PlayerId player, TileId tile);

// These two are for a tile that the observer sees.

/// Whether the unit could stay there for good, with no transport.
bool can_survive_at(const Observer& observer, UnitId unit, TileId tile);
/// Whether the tile itself refuels the unit.
bool refuels_at(const Observer& observer, UnitId unit, TileId tile);

}  // namespace civrules::game
