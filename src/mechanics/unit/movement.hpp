#pragma once

#include "mechanics/fog/observer.hpp"
#include "messages/obstacles.hpp"

// How far a unit moves, what a step to an adjacent tile costs, and what forbids it. Moves are
// counted in fragments. A *stranger* to a player is any other player who is not its ally.

namespace civrules {

/// The move fragments that a unit gets each turn.
int move_rate(const FogObserver& observer, UnitId unit);
int move_rate(const FogObserver& observer, PlayerId owner, UnitTypeId type, TileId tile,
              int veteran, int hit_points);

/// One end of a step, as it is or as a player remembers it.
struct MoveEndpoint {
  TileId tile;
  const TerrainWithExtras* ground = nullptr;
  PlayerId owner;
  bool has_city = false;
};

/// The cost of steps for one player's units of one type.
class StepCosts {
 public:
  /// Stands for the cost of a step that takes all of the moves that the unit has left.
  static constexpr int all_moves = -1;

  /// With `for_planning`, a landing also costs what the ruleset's actions would charge for it.
  StepCosts(const FogObserver& observer, PlayerId owner, UnitTypeId type, bool for_planning = true);
  /// The cost in fragments of a step between two adjacent tiles.
  int operator()(const MoveEndpoint& from, const MoveEndpoint& to) const;
  /// The roads that the unit type can use.
  const ExtraSet& roads() const { return *roads_; }

 private:
  int cheapest_road(const MoveEndpoint& from, const MoveEndpoint& to, int cost) const;

  FogObserver observer_;
  PlayerId owner_;
  UnitClassId class_;
  const ExtraSet* roads_;
  bool ignores_terrain_;
  bool terrain_speed_;
  bool lands_slowly_;
};

/// The cost of a step in fragments, as if the unit stood on `from`. The step need not be legal, and
/// the cost may be more than the unit has left.
int step_cost(const GameFacts& game, UnitId unit, TileId from, TileId to);

/// What keeps the unit from stepping onto an adjacent tile, whatever the enablers say: strangers,
/// terrain, borders or zones of control. With `conquering`, it may enter an enemy's city.
std::optional<Obstacle> entry_obstacle(const FogObserver& observer, UnitId unit, TileId to,
                                       bool conquering = false);
/// The same for a jump to any tile, for which roads, transports and zones of control do not count.
std::optional<Obstacle> teleport_obstacle(const FogObserver& observer, UnitId unit, TileId to,
                                          bool conquering);
/// Whether the tile is the territory of a player at peace, which a military unit may not enter.
bool is_closed_border(const FogObserver& observer, PlayerId mover, UnitTypeId type, TileId tile);
bool obeys_zones_of_control(const Ruleset& rules, UnitTypeId type);
/// Whether a stranger's zone of control covers the tile.
bool is_contested(const FogObserver& observer, PlayerId player, TileId tile);
/// Whether something that is seen on the tile has a zone of control against the player.
bool exerts_control(const FogObserver& observer, PlayerId player, TileId tile);

/// Whether a stranger's unit is known to be on the tile.
bool has_stranger(const FogObserver& observer, PlayerId player, TileId tile);
/// Whether the tile is free of strangers' units and cities, as far as the observer knows.
bool is_friendly(const FogObserver& observer, PlayerId player, TileId tile);

// The observer must see the tile in the next two.

/// Whether the unit could stay on the tile indefinitely without a transport.
bool can_survive_at(const FogObserver& observer, UnitId unit, TileId tile);
/// Whether the tile itself refuels the unit.
bool refuels_at(const FogObserver& observer, UnitId unit, TileId tile);

}  // namespace civrules
