#pragma once

#include <optional>
#include <span>
#include <vector>

#include "game/game.hpp"
#include "mechanics/unit/movement.hpp"

namespace civrules::game {

/// The input of a path search: a real or imagined unit, and the limits of the search.
struct PathRequest {
  PlayerId owner;
  UnitTypeId type;
  TileId start;
  /// The moves left now and the moves per turn, both in move fragments.
  int moves = 0;
  int rate = 1;
  /// Whether to assume that unknown tiles can be crossed.
  bool through_unknown = false;
  bool heeds_zones_of_control = true;
  /// How many turns ahead to search. 0 means the current turn only.
  int max_turns = 1000;
  /// The unit, which must stand on `start`, if it is a real one.
  UnitId unit;
  /// Tiles that are taken to hold a stranger, with a zone of control, unless they are in sight.
  std::span<const TileId> strangers_met;
};
PathRequest path_request_for(const Game& game, UnitId unit);

/// Visits the tiles that a unit can reach by what its owner knows, nearest first, for as long as
/// the caller asks:
///
///   PathSearch search(game, request);
///   while (const TileId tile = search.next()) { ... }
///
/// The start tile comes first. A tile with a non-allied unit or city, or with a transport to board,
/// is visited but not passed through. A step that no enabler allows is left out. Fuel is ignored.
/// The time taken depends only on the tiles visited, and nothing is allocated. Searches may nest,
/// but a command invalidates them.
class PathSearch {
 public:
  /// With a goal, the search looks in that direction first (A*), so tiles no longer come nearest
  /// first.
  PathSearch(const Game& game, const PathRequest& request, TileId goal = {});
  PathSearch(const PathSearch&) = delete;
  PathSearch& operator=(const PathSearch&) = delete;
  ~PathSearch();

  /// Returns the next tile, or an empty id when none is left.
  TileId next();
  /// False if no path could end on the tile.
  bool may_enter(TileId tile) { return node(tile).access != Access::closed; }

  // These take a tile that next() has returned.

  /// The move fragments needed to reach the tile.
  int cost(TileId tile) const { return buffer_.nodes[tile].cost - spent_; }
  /// The turns needed to reach the tile: 0 if the unit arrives this turn.
  int turns(TileId tile) const;
  /// Whether the tile has a non-allied unit or city, so that paths end there.
  bool is_hostile(TileId tile) const;
  /// The tiles of the path to `tile`, in order, without the start.
  std::vector<TileId> steps_to(TileId tile) const;

 private:
  using Access = PathSearchBuffer::Access;

  PathSearchBuffer::Node& node(TileId tile) {
    return buffer_.nodes[tile].stamp == buffer_.stamp ? buffer_.nodes[tile] : add_node(tile);
  }
  PathSearchBuffer::Node& add_node(TileId tile);
  bool is_remembered_stranger(TileId tile) const;
  Access access_to(TileId tile, const KnownTile& known) const;
  MoveEndpoint step_end(TileId tile) const;
  bool is_zone_bound(const MoveEndpoint& at) const;
  int least_step_from(const MoveEndpoint& at) const;
  bool is_enabled(TileId from, TileId to) const;
  void expand(TileId from);
  void offer(TileId tile, TileId from, int cost);

  const Game* game_;
  FogObserver observer_;
  PathRequest request_;
  TileId goal_;
  StepCosts costs_;
  /// The fragments already used this turn. Node costs include them, so that a cost also gives the
  /// moves left.
  int spent_;
  int cheapest_step_;
  /// The roads that cost nothing, and the least that a step costs from a tile without any road.
  ExtraSet free_roads_;
  int cheapest_off_road_;
  /// Whether the unit starts aboard a transport, and whether other steps need their enablers
  /// tested.
  bool starts_aboard_;
  bool tests_every_step_;
  TileId last_;
  PathSearchBuffer buffer_;
};

/// A unit's route over the map, as a path search found it.
struct Path {
  /// The tiles to enter, in order, without the start.
  std::vector<TileId> steps;
  /// In move fragments.
  int cost = 0;
  /// 0 if the unit arrives this turn.
  int turns = 0;
};

/// Finds the fastest path to the goal. It may miss a faster detour over roads that cost nothing.
std::optional<Path> find_path(const Game& game, const PathRequest& request, TileId goal);

}  // namespace civrules::game
